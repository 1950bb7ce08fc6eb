// The experts on real domains, through the program. The host verifies each solution that it prints.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace {

using Arguments = std::vector<std::string>;
using nlohmann::json;

Arguments operator+(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

// Stops on a line, one apart, each with a demand of 1.
std::string line_of_stops(int stops, int capacity) {
    std::string places;
    std::string demands;
    for (int node = 1; node <= stops + 1; ++node) {
        places += std::to_string(node) + " " + std::to_string(node) + " 0\n";
        demands += std::to_string(node) + (node == 1 ? " 0\n" : " 1\n");
    }
    return "NAME : line\nTYPE : OVRP\nDIMENSION : " + std::to_string(stops + 1) +
           "\nEDGE_WEIGHT_TYPE : EUC_2D\nCAPACITY : " + std::to_string(capacity) +
           "\nNODE_COORD_SECTION\n" + places + "DEMAND_SECTION\n" + demands +
           "DEPOT_SECTION\n1\n-1\nEOF\n";
}

struct OnDomains : testing::Test {
    std::string generate(const std::string& domain, const std::string& name) const {
        const std::string path = folder.path(name);
        EXPECT_EQ(support::journeyman({"generate", domain, "--size", "60", "--out", path}).status,
                  0);
        return path;
    }
    static json solve(const Arguments& arguments) {
        const support::Finished run = support::journeyman(Arguments{"solve", "--json"} + arguments);
        EXPECT_EQ(run.status, 0) << run.err;
        json result = json::parse(run.out);
        result.erase("seconds");
        return result;
    }
    static double cost(const json& result) {
        return result.at("solutions").at(0).at("objectives").at(0);
    }

    support::Folder folder;
    const std::vector<Arguments> sets{{"--set", "heuristics=classic"},
                                      {"--set", "heuristics=modern"}};
};

struct Expert : OnDomains, testing::WithParamInterface<const char*> {
    static json solve(const Arguments& arguments) {
        return OnDomains::solve(arguments + Arguments{"--solver", GetParam()});
    }
};

TEST_P(Expert, ImprovesAndRepeatsExactlyOnOneThreadOrTwo) {
    const Arguments routes{generate("ovrp", "routes.vrp")};
    const Arguments tour{generate("tsp", "tour.tsp")};
    for (const Arguments& problem : {routes + sets[0], routes + sets[1], tour}) {
        const double first = cost(solve(problem + Arguments{"--steps", "1"}));
        for (const char* threads : {"1", "2"}) {
            const Arguments arguments =
                problem + Arguments{"--steps", "3000", "--threads", threads};
            SCOPED_TRACE(testing::PrintToString(arguments));
            const json result = solve(arguments);
            EXPECT_EQ(result["steps"], 3000);
            EXPECT_LT(cost(result), first);
            EXPECT_EQ(solve(arguments), result);
        }
    }
}

TEST_P(Expert, FindsTheOptimumOfOneToThreeStops) {
    for (const int stops : {1, 2, 3}) {
        const Arguments line{folder.write("line.vrp", line_of_stops(stops, 9)), "--steps", "2000"};
        for (const Arguments& set : sets) {
            EXPECT_EQ(cost(solve(line + set)), 1000 + stops) << set[1];
        }
    }
}

TEST_P(Expert, RepairsAnOverloadedStart) {
    const Arguments overloaded{folder.write("line.vrp", line_of_stops(9, 3)), "--start",
                               folder.write("start.sol", "Route #1: 1 2 3 4 5 6 7 8 9\n"),
                               "--steps", "3000"};
    for (const Arguments& set : sets) {
        EXPECT_EQ(solve(overloaded + set)["solutions"][0]["vehicles"], 3) << set[1];
    }
}

INSTANTIATE_TEST_SUITE_P(, Expert,
                         testing::Values("adaphh", "mshh", "simple", "fsils", "tsils", "sshh",
                                         "rate_anneal"),
                         [](const auto& tested) { return std::string(tested.param); });

TEST_F(OnDomains, EachRuleOfSimpleGivesASearchOfItsOwn) {
    const Arguments problem =
        Arguments{generate("ovrp", "routes.vrp"), "--solver", "simple", "--steps", "1000"} +
        sets[0];
    std::set<double> costs{cost(solve(problem))};
    const Arguments rules{
        "selection=random-descent", "selection=random-permutation", "selection=greedy",
        "selection=reinforcement",  "selection=choice-function",    "acceptance=all-moves",
        "acceptance=naive",         "acceptance=late-acceptance",   "acceptance=annealing",
        "acceptance=great-deluge",  "acceptance=record-to-record",  "crossover=true"};
    for (const std::string& rule : rules) {
        EXPECT_TRUE(costs.insert(cost(solve(problem + Arguments{"--set", rule}))).second) << rule;
    }
}

TEST_F(OnDomains, ASettingWithoutEffectIsRefused) {
    const std::string line = folder.write("line.vrp", line_of_stops(3, 3));
    for (const auto& [solver, setting, needed] :
         {std::tuple{"adaphh", "depth=0.5", "adapt_parameters=false"},
          {"mshh", "intensity=0.5", "adapt_parameters=false"},
          {"simple", "probability=0.1", "acceptance=naive"},
          {"simple", "history=9", "acceptance=late-acceptance"},
          {"simple", "range=9", "acceptance=annealing"}}) {
        const support::Finished run =
            support::journeyman({"solve", line, "--solver", solver, "--set", setting});
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, testing::HasSubstr(needed));
    }
}

}  // namespace
