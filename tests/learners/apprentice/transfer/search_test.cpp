// The transfer design's searches, on domains in which a solution is nothing but its cost.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "apprentice/transfer/policy.hpp"
#include "apprentice/transfer/searcher.hpp"
#include "random_weights.hpp"
#include "scripted_search.hpp"

namespace apprentice::transfer {
namespace {

using support::Script;
using support::ScriptedSearch;
using Numbers = std::vector<std::uint32_t>;

std::unique_ptr<ScriptedSearch> search(const Script& script, const Weights& weights,
                                       std::uint64_t steps = 20'000, std::uint64_t seed = 1) {
    auto host = std::make_unique<ScriptedSearch>(script, steps, seed);
    host->run([&](jm::Search& view) { search_with(weights, view); });
    return host;
}

// A mutation, a crossover, a ruin and a local search. `roles` says which has each number.
Script rugged(double scale = 1, const Numbers& roles = {0, 1, 2, 3}) {
    constexpr std::array kinds{JM_MUTATION, JM_CROSSOVER, JM_RUIN_RECREATE, JM_LOCAL_SEARCH};
    Script script;
    for (const std::uint32_t role : roles) {
        script.kinds.push_back(kinds.at(role));
    }
    script.uses = JM_USES_INTENSITY | JM_USES_DEPTH;
    script.construct = [=] { return 1000 * scale; };
    script.work = [=](std::uint32_t heuristic) { return 1.0 + roles[heuristic]; };
    script.apply = [=, random = jm::Random(7)](std::uint32_t heuristic, double cost) mutable {
        const double change = random.uniform(-1, 4 - roles[heuristic]) * scale;
        return roles[heuristic] == 3 && random.chance(0.7) ? cost : cost + change / 64;
    };
    return script;
}

using Decision = std::tuple<std::uint32_t, double, double, std::optional<bool>>;

std::vector<Decision> decisions(const ScriptedSearch& host, const Numbers& roles = {0, 1, 2, 3}) {
    std::vector<Decision> made;
    for (const ScriptedSearch::Call& call : host.calls()) {
        made.emplace_back(roles[call.heuristic], call.intensity, call.depth, call.accepted);
    }
    return made;
}

TEST(TransferSearch, JudgesEveryChainAndCallsEveryKind) {
    const auto host = search(rugged(), single_chain(random_weights(1)));
    EXPECT_EQ(host->inconsistency(), "");
    EXPECT_EQ(host->calls().size(), 20'000);
    for (const std::uint32_t heuristic : {0, 1, 2, 3}) {
        EXPECT_GT(host->share_of(heuristic), 0);
    }
    EXPECT_TRUE(std::ranges::any_of(host->calls(), [](const ScriptedSearch::Call& call) {
        return call.accepted == true && call.output > call.input;
    }));
}

TEST(TransferSearch, DecidesAlikeWhateverTheScaleOfCosts) {
    for (const std::uint64_t seed : {1, 2}) {
        const auto expected = decisions(*search(rugged(), random_weights(seed)));
        for (const double scale : {1e-9, 3.7, 1e12}) {
            EXPECT_TRUE(decisions(*search(rugged(scale), random_weights(seed))) == expected)
                << scale;
        }
        EXPECT_FALSE(decisions(*search(rugged(), random_weights(seed + 2))) == expected);
    }
}

TEST(TransferSearch, DecidesAlikeWhateverTheNumbersOfUnlikeHeuristics) {
    const auto expected = decisions(*search(rugged(), random_weights(1)));
    for (const Numbers& roles : {Numbers{3, 2, 1, 0}, Numbers{2, 0, 3, 1}}) {
        EXPECT_TRUE(decisions(*search(rugged(1, roles), random_weights(1)), roles) == expected);
    }
}

// Nine mutations that are described alike, which fill more than two vectors. One of them gains.
TEST(TransferSearch, FindsTheHeuristicThatGainsWhateverItsNumber) {
    std::vector<double> shares;
    for (const std::uint32_t gaining : {0, 3, 4, 8}) {
        Script script;
        script.kinds.assign(9, JM_MUTATION);
        script.apply = [=, random = jm::Random(7)](std::uint32_t heuristic, double cost) mutable {
            return cost + (heuristic == gaining ? random.uniform(-0.001, 0.001) : 1);
        };
        shares.push_back(search(script, single_chain(untrained_weights()))->share_of(gaining));
    }
    const auto [least, most] = std::ranges::minmax(shares);
    EXPECT_GT(least, 0.7);
    EXPECT_LT(most - least, 0.05);
}

TEST(TransferSearch, SharesOutCallsUnderABudgetInSteps) {
    Script script;
    script.kinds = {JM_MUTATION, JM_MUTATION};
    script.apply = [](std::uint32_t /*heuristic*/, double cost) { return cost; };
    script.work = [](std::uint32_t heuristic) { return heuristic == 0 ? 1.0 : 9.0; };
    EXPECT_NEAR(search(script, single_chain({}), 100'000)->share_of(0), 0.5, 0.05);
}

TEST(TransferSearch, ReturnsOnceToItsBestSolution) {
    Script script;
    script.kinds = {JM_MUTATION};
    script.apply = [random = jm::Random(7)](std::uint32_t /*heuristic*/, double cost) mutable {
        return cost + random.uniform(-1, 2);
    };
    Weights hot = single_chain(untrained_weights());
    hot.readout.at(control::temperature) = 10;
    const auto host = search(script, hot);
    const auto jumps = host->events("return_to_best");
    ASSERT_EQ(jumps.size(), 1);
    EXPECT_NEAR(jumps[0].after_step, 0.9 * 20'000, 130);
    EXPECT_LT(jumps[0].value, 1000);
}

TEST(TransferSearch, BeginsWithEachLocalSearch) {
    Script script = rugged();
    script.kinds = {JM_MUTATION, JM_LOCAL_SEARCH, JM_RUIN_RECREATE, JM_LOCAL_SEARCH};
    for (const std::uint64_t seed : {1, 2, 3}) {
        const auto host = search(script, random_weights(seed), 100, seed);
        EXPECT_EQ(host->calls()[0].heuristic, 1);
        EXPECT_EQ(host->calls()[1].heuristic, 3);
    }
}

// The mutation costs 10. One local search gains 3 from an even cost, and the other 1 from an odd.
TEST(TransferSearch, LetsLocalSearchesTakeTurnsUntilNoneGains) {
    Script script;
    script.kinds = {JM_MUTATION, JM_LOCAL_SEARCH, JM_LOCAL_SEARCH};
    script.apply = [](std::uint32_t heuristic, double cost) {
        const bool odd = static_cast<int>(cost) % 2 != 0;
        return heuristic == 0           ? cost + 10
               : cost <= 990            ? cost
               : heuristic == 1 && !odd ? cost - 3
               : heuristic == 2 && odd  ? cost - 1
                                        : cost;
    };
    Weights weights = single_chain({});
    weights.readout.at(action_feature::has_follower) = 20;
    weights.readout.at(action_feature::follows_with_descent) = 20;
    weights.readout.at(control::temperature) = -20;
    const auto host = search(script, weights, 5000);
    // No local search could get from 1000 to 990 on its own.
    EXPECT_LE(host->calls().back().input, 1000);
    EXPECT_TRUE(std::ranges::any_of(host->calls(), [](const ScriptedSearch::Call& call) {
        return call.accepted == true && call.output <= 990;
    }));
    EXPECT_EQ(host->inconsistency(), "");
}

TEST(TransferSearch, JudgesEachRuinWhereThereIsNoLocalSearch) {
    Weights weights = single_chain({});
    weights.readout.at(action_feature::has_follower) = 20;
    const auto host = search(rugged(1, {2, 2}), weights, 500);
    EXPECT_TRUE(std::ranges::all_of(
        host->calls(), [](const ScriptedSearch::Call& call) { return call.accepted.has_value(); }));
}

// A local search repairs all, and takes 1% of the budget. One mutation does a million times the
// damage of the other.
TEST(TransferSearch, LeavesAWreckUnrepairedOnlyWhereRepairsAreSlow) {
    Script script;
    script.kinds = {JM_MUTATION, JM_MUTATION, JM_LOCAL_SEARCH};
    script.apply = [](std::uint32_t heuristic, double cost) {
        return heuristic == 2 ? 990 : cost + (heuristic == 0 ? 5 : 5e6);
    };
    const auto wrecks_repaired = [&](std::uint64_t steps) {
        return std::ranges::count_if(search(script, single_chain({}), steps)->calls(),
                                     [](const ScriptedSearch::Call& call) {
                                         return call.heuristic == 2 && call.input > 1e6;
                                     });
    };
    EXPECT_EQ(wrecks_repaired(100), 0);
    EXPECT_GT(wrecks_repaired(200'000), 0);
}

TEST(TransferSearch, SurvivesWeightsOfAnySize) {
    for (const float weight : {-3e38F, 3e38F}) {
        Weights weights;
        Network::each_layer(weights.network,
                            [&](const char* /*name*/, auto& layer) { layer.weight.fill(weight); });
        weights.readout.weight.fill(weight);
        weights.readout.mixing_weights.fill(weight);
        const auto host = search(rugged(), weights, 2000);
        EXPECT_EQ(host->calls().size(), 2000);
    }
}

TEST(TransferFeatures, CountsNoLowForUndoingALoss) {
    FeatureExtractor extractor(100, 0, {.novelty = 0});
    TrialStatistics statistics;
    extractor.observe(100, 98, true, statistics);
    EXPECT_EQ(statistics.lows, 1);
    extractor.observe(98, 104, true, statistics);
    extractor.observe(104, 98, true, statistics);
    EXPECT_EQ(statistics.lows, 1);
    EXPECT_EQ(statistics.improvements, 2);
    // The rise was three times the first gain.
    EXPECT_NEAR(statistics.overshoot, std::log2(1 + 3), 0.05);
}

TEST(TransferArms, GuessesASpecialCaseFromTheGeneralUntilItKnowsBetter) {
    ArmStatistics general(Role::follower);
    general.add({});
    general.add({});
    ArmStatistics special = general.conditional_copy();
    const RecencyWeight now(0.5, 0);
    const auto lead = [&] {
        const Lanes gains = special.action_features(0, now)[action_feature::gain];
        return gains[0] - gains[1];
    };
    general.credit(0, {.trials = 1, .time = 1, .gain = 7}, now);
    general.credit(1, {.trials = 1, .time = 1}, now);
    EXPECT_NEAR(lead(), std::log2((7 + 1) / (0 + 1)), 0.1);
    special.credit(0, {.trials = 1, .time = 1}, now);
    special.credit(1, {.trials = 1, .time = 1, .gain = 100}, now);
    EXPECT_LT(lead(), -5);
}

TEST(TransferPolicy, AcceptsRisesAsMetropolisDoes) {
    const ScriptedSearch host(rugged(), 1);
    Weights weights;
    weights.readout.at(control::temperature) = std::log(1.5F);
    Policy policy(weights, host.brief(), 1);
    policy.begin(1000, 0);
    TrialStatistics statistics{.time = 1};
    for (int fall = 0; fall < 30; ++fall) {
        policy.extractor().observe(1000 - 2 * fall, 998 - 2 * fall, true, statistics);
    }
    policy.learn(policy.choose(0), statistics, 940, 0.05);
    ASSERT_NEAR(policy.temperature(), 1.5 * 2, 1e-6);

    constexpr int draws = 40'000;
    int accepted = 0;
    for (int draw = 0; draw < draws; ++draw) {
        accepted += policy.threshold(940, policy.temperature()) >= 944 ? 1 : 0;
    }
    EXPECT_NEAR(1.0 * accepted / draws, std::exp(-4 / 3.0), 0.01);
}

TEST(TransferPolicy, SharesOutTimeAndNotCalls) {
    Script script;
    script.kinds = {JM_LOCAL_SEARCH, JM_LOCAL_SEARCH};
    const ScriptedSearch host(script, 1);
    const Weights weights;
    Policy policy(weights, host.brief(), 1);
    int quick = 0;
    for (int decision = 0; decision < 4000; ++decision) {
        const Action action = policy.choose(0.5);
        quick += action.opener.heuristic == 0 ? 1 : 0;
        policy.learn(action, {.trials = 1, .time = action.opener.heuristic == 0 ? 1e-6F : 9e-6F}, 0,
                     0.5);
    }
    EXPECT_NEAR(quick / 4000.0, 0.9, 0.03);
}

TEST(TransferPolicy, RefusesADomainOfCrossoversAlone) {
    Script script;
    script.kinds = {JM_CROSSOVER};
    const ScriptedSearch host(script, 1);
    EXPECT_THROW(ActionSpace{host.brief()}, jm::BadInput);
}

}  // namespace
}  // namespace apprentice::transfer
