// Populations, restarts, reductions, series and priors, on domains in which a solution is its cost.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "apprentice/transfer/constraint_handler.hpp"
#include "apprentice/transfer/prior_layout.hpp"
#include "apprentice/transfer/searcher.hpp"
#include "random_weights.hpp"
#include "scripted_search.hpp"

namespace apprentice::transfer {
namespace {

using support::Script;
using support::ScriptedSearch;

// A greedy search that never returns to its best.
Weights greedy() {
    Weights weights = single_chain({});
    weights.readout.at(control::temperature) = -20;
    weights.readout.at(control::return_to_best) = 2;
    return weights;
}

void run(ScriptedSearch& host, const Weights& weights) {
    host.run([&](jm::Search& view) { search_with(weights, view); });
}

// Each construction starts in a basin of its own, whose floor is a multiple of 100.
Script basins() {
    Script script;
    script.kinds = {JM_MUTATION, JM_CROSSOVER};
    script.construct = [random = jm::Random(3)]() mutable {
        return 100.0 * random.between(1, 10'000) + 50;
    };
    script.apply = [](std::uint32_t heuristic, double cost) {
        return heuristic == 0 && std::fmod(cost, 100) > 0 ? cost - 1 : cost + 1e7;
    };
    return script;
}

TEST(TransferPopulation, KeepsAsManyMembersAsWantedAndMatesThem) {
    Weights weights = greedy();
    weights.readout.at(control::population) = 2;
    weights.readout.at(control::restart) = 20;
    ScriptedSearch host(basins(), 20'000);
    run(host, weights);
    EXPECT_EQ(host.events("members").back().value, 4);
    EXPECT_EQ(host.events("restart").size(), 3);
    std::set<double> mates;
    for (const ScriptedSearch::Call& call : std::span(host.calls()).last(10'000)) {
        if (call.heuristic == 1) {
            EXPECT_NE(std::floor(call.mate_cost / 100), std::floor(call.input / 100));
            mates.insert(std::floor(call.mate_cost / 100));
        }
    }
    EXPECT_EQ(mates.size(), 4);
}

TEST(TransferPopulation, GoesOnFromTheBestOfItsRestarts) {
    Weights weights = greedy();
    weights.readout.at(control::turnover) = 4;
    weights.readout.at(control::restart) = 20;
    ScriptedSearch host(basins(), 20'000);
    run(host, weights);
    const auto restarts = host.events("restart");
    EXPECT_THAT(restarts.size(), testing::AnyOf(15, 16));
    const double best = std::ranges::min(restarts, {}, &ScriptedSearch::Event::value).value;
    EXPECT_LT(best, host.calls().front().input - 100);
    EXPECT_EQ(host.events("next_member").back().value, best - 50);
}

TEST(TransferPopulation, ShrinksToItsBestMember) {
    Weights weights = greedy();
    weights.readout.at(control::population) = 4;
    weights.readout.at(control::population, global_feature::progress) = -6;
    weights.readout.at(control::restart) = 20;
    ScriptedSearch host(basins(), 20'000);
    run(host, weights);
    EXPECT_EQ(host.events("members").back().value, 1);
    EXPECT_EQ(host.events("next_member").back().value,
              std::ranges::min(host.calls(), {}, &ScriptedSearch::Call::output).output);
}

// Costs above 1000 are infeasible. The first reduction can be repaired, and the second cannot.
TEST(TransferConstraints, ReducesUntilARepairFails) {
    Script script;
    script.kinds = {JM_MUTATION, JM_REDUCTION};
    script.dearest_feasible = 1000;
    script.apply = [](std::uint32_t heuristic, double cost) {
        if (heuristic == 1) {
            return cost > 900 ? 1010.0 : 2000.0;
        }
        return cost == 1001                                 ? 500
               : cost == 2000 || cost == 500 || cost == 950 ? cost + 1
                                                            : cost - 1;
    };
    ScriptedSearch host(script, 20'000);
    run(host, greedy());
    EXPECT_EQ(std::ranges::count(host.calls(), 1, &ScriptedSearch::Call::heuristic), 2);
    const auto returns = host.events("return_to_feasible");
    ASSERT_EQ(returns.size(), 1);
    EXPECT_EQ(returns[0].value, 500);
    EXPECT_NEAR(returns[0].after_step, 0.25 * 20'000, 100);
    EXPECT_LT(host.calls().back().violation_price, jm::infinity);
}

// Trials end feasible with the probability w / (w + knee), so 30% do at 3/7 of the knee.
TEST(TransferConstraints, FindsThePenaltyWeightWhateverTheUnitOfViolation) {
    const Weights weights;
    const ForwardPass controls(weights, {});
    for (const double knee : {1e-4, 1.0, 1e4}) {
        ConstraintHandler handler;
        EXPECT_EQ(handler.price(), jm::infinity);
        handler.set_unit(2, false, controls);
        for (int burst = 0; burst < 4000; ++burst) {
            handler.observe({1, handler.price() / (handler.price() + knee), 1.0 / 4000, true},
                            controls);
        }
        EXPECT_NEAR(handler.price() / knee, 3.0 / 7, 0.05) << knee;
    }
}

TEST(TransferPriors, DecideTheMoveItsLevelItsSeriesAndItsFollower) {
    Script script;
    script.kinds = {JM_MUTATION, JM_MUTATION, JM_RUIN_RECREATE, JM_LOCAL_SEARCH};
    script.uses = JM_USES_INTENSITY;
    script.apply = [](std::uint32_t /*heuristic*/, double cost) { return cost; };
    const PriorLayout layout(4);
    Weights weights = greedy();
    std::vector<float> priors(layout.size());
    for (const std::size_t place :
         {layout.move(1, true), layout.pair(1, 2), layout.level(1, false, false) + 6,
          layout.level(2, true, false) + 1, layout.repetition(1) + 2}) {
        priors[place] = 50;
    }
    const auto last_chain = [&](const char* signature) {
        weights.priors = {{signature, priors}};
        ScriptedSearch host(script, 601);  // After the local search's first trial.
        run(host, weights);
        std::vector<std::pair<int, double>> calls(6);
        std::transform(host.calls().end() - 6, host.calls().end(), calls.begin(),
                       [](const ScriptedSearch::Call& call) {
                           return std::pair(call.heuristic, call.intensity);
                       });
        return calls;
    };
    std::vector<std::pair<int, double>> expected(5, {1, 0.6});
    expected.emplace_back(2, 0.02);
    EXPECT_EQ(last_chain(""), expected);
    EXPECT_NE(last_chain("other heuristics"), expected);
    priors.pop_back();
    EXPECT_THROW(last_chain(""), jm::BadInput);
}

}  // namespace
}  // namespace apprentice::transfer
