#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/program.hpp"

namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

class Memetic : public testing::Test {
protected:
    // Only steps between neighbours cost as little as 10, and a tour of the grid needs no others.
    static constexpr int side = 30;
    static constexpr double shortest = 10 * side * side;

    void SetUp() override {
        std::ofstream file(folder.path() + "/grid.tsp");
        file << "TYPE : TSP\nDIMENSION : " << side * side
             << "\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n";
        for (int node = 0; node < side * side; ++node) {
            file << node + 1 << ' ' << 10 * (node % side) << ' ' << 10 * (node / side) << '\n';
        }
    }
    Json solve(Words words) const {
        words.insert(words.begin(), {"solve", "--json"});
        const support::Finished run = support::journeyman(words, {"", folder.path()});
        EXPECT_EQ(run.status, 0) << run.err;
        return Json::parse(run.out);
    }
    static double cost(const Json& result) { return result["solutions"][0]["objectives"][0]; }

    support::Folder folder;
};

TEST_F(Memetic, FindsTheShortestTourOfAGridWithSeveralPopulations) {
    const Json result = solve({"grid.tsp", "--steps", "4000", "--set", "population=20"});
    EXPECT_EQ(result["solver"], "memetic");
    EXPECT_EQ(result["notes"]["population"], (Json{{"count", 3}, {"last", 20}}));
    EXPECT_EQ(cost(result), shortest);
}

TEST_F(Memetic, ThreadsRepeatUnderABudgetOfSteps) {
    const Words words{"grid.tsp", "--steps", "3000", "--set", "population=8", "--threads", "3"};
    const Json result = solve(words);
    EXPECT_TRUE(result["notes"].contains("population"));
    EXPECT_EQ(result["solutions"], solve(words)["solutions"]);
}

TEST_F(Memetic, AnnealsWhereNoPopulationWouldPay) {
    const std::string routes = support::build_path("share/journeyman/examples/cvrp/mixed-100.vrp");
    for (Words words :
         {Words{"grid.tsp"}, Words{routes, "--set", "population=5"},
          Words{"grid.tsp", "--set", "population=5", "--set", "heuristics=classic"}}) {
        words.insert(words.end(), {"--steps", "1000", "--solver", "memetic"});
        const Json notes = solve(words)["notes"];
        EXPECT_FALSE(notes.contains("population")) << words[0];
        EXPECT_TRUE(notes.contains("temperature")) << words[0];
    }
}

}  // namespace
