#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "scripted_search.hpp"
#include "strategy/acceptance.hpp"
#include "strategy/heuristic_pool.hpp"
#include "strategy/roulette.hpp"
#include "strategy/selection.hpp"

namespace strategy {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::UnorderedElementsAre;

constexpr int draws = 4000;

double frequency(const auto& happens) {
    int count = 0;
    for (int draw = 0; draw < draws; ++draw) {
        count += happens() ? 1 : 0;
    }
    return static_cast<double>(count) / draws;
}

struct Rules : testing::Test {
    // The choices of a rule whose heuristics always gain the same, in a second each.
    std::vector<int> choices(SelectionRule rule, const std::vector<double>& gains, int count) {
        const auto selection = make_selection(rule, static_cast<int>(gains.size()), random);
        std::vector<int> chosen(count);
        for (int& heuristic : chosen) {
            heuristic = selection->choose().front();
            selection->learn({heuristic, gains[heuristic], 1});
        }
        return chosen;
    }
    auto acceptance(AcceptanceRule rule, const AcceptanceOptions& options = {}) {
        return make_acceptance(rule, options, random);
    }
    // On a better, an equal and a worse candidate.
    std::vector<bool> verdicts(AcceptanceRule rule) {
        const auto judge = acceptance(rule);
        return {judge->accept({9, 10, 5, 0}), judge->accept({10, 10, 5, 0}),
                judge->accept({11, 10, 5, 0})};
    }

    jm::Random random{1};
};

TEST_F(Rules, RouletteFollowsTheWeightsAndSkipsZeros) {
    const std::vector<double> weights{0, 1, 0, 3, 0};
    for (int index = 0; index < 5; ++index) {
        EXPECT_NEAR(frequency([&] { return roulette(weights, random) == index; }),
                    weights[index] / 4, weights[index] > 0 ? 0.03 : 0);
    }
}

TEST_F(Rules, RandomIgnoresGains) {
    const std::vector<int> chosen = choices(SelectionRule::random, {5, 0, -5, 0}, draws);
    for (int heuristic = 0; heuristic < 4; ++heuristic) {
        EXPECT_NEAR(std::ranges::count(chosen, heuristic), draws / 4.0, 100);
    }
}

TEST_F(Rules, RandomDescentRepeatsOnlyWhileItImproves) {
    const auto selection = make_selection(SelectionRule::random_descent, 4, random);
    const auto repeats_after = [&](double gain) {
        return frequency([&] {
            const int first = selection->choose().front();
            selection->learn({first, gain, 1});
            return selection->choose().front() == first;
        });
    };
    EXPECT_EQ(repeats_after(1), 1);
    EXPECT_NEAR(repeats_after(0), 0.25, 0.03);
}

TEST_F(Rules, RandomPermutationCyclesThroughOneShuffledOrder) {
    std::set<std::vector<int>> orders;
    for (int search = 0; search < 60; ++search) {
        const std::vector<int> chosen = choices(SelectionRule::random_permutation, {1, 0, -1}, 6);
        const std::vector order(chosen.begin(), chosen.begin() + 3);
        EXPECT_THAT(order, UnorderedElementsAre(0, 1, 2));
        EXPECT_EQ(order, std::vector(chosen.begin() + 3, chosen.end()));
        orders.insert(order);
    }
    EXPECT_EQ(orders.size(), 6U);
}

TEST_F(Rules, GreedyTriesAll) {
    const auto selection = make_selection(SelectionRule::greedy, 3, random);
    EXPECT_TRUE(std::ranges::equal(selection->choose(), std::vector{0, 1, 2}));
}

TEST_F(Rules, ReinforcementKeepsScoresBetweenZeroAndForty) {
    const auto selection = make_selection(SelectionRule::reinforcement, 2, random);
    const auto share_of_first_after = [&](int heuristic, double gain, int times) {
        for (int time = 0; time < times; ++time) {
            selection->learn({heuristic, gain, 1});
        }
        return frequency([&] { return selection->choose().front() == 0; });
    };
    EXPECT_EQ(share_of_first_after(0, 1, 100), 1);            // 40 and 30
    EXPECT_NEAR(share_of_first_after(0, 0, 10), 0.5, 0.03);   // 30 and 30
    EXPECT_EQ(share_of_first_after(0, -1, 100), 0);           // 0 and 30
    EXPECT_NEAR(share_of_first_after(1, -1, 30), 0.5, 0.03);  // 0 and 0
}

TEST_F(Rules, ChoiceFunctionTriesEachThenExploitsOrTakesTheLongestIdle) {
    EXPECT_THAT(choices(SelectionRule::choice_function, {0, 5, 0}, 6),
                ElementsAre(0, 1, 2, 1, 1, 1));
    EXPECT_THAT(choices(SelectionRule::choice_function, {0, 0, 0}, 6),
                ElementsAre(0, 1, 2, 0, 1, 2));
}

TEST_F(Rules, ChoiceFunctionAgreesWithItsFormula) {
    constexpr int count = 4;
    const auto selection = make_selection(SelectionRule::choice_function, count, random);
    std::vector<double> alone(count);
    std::vector<double> idle(count);
    std::vector after(count + 1, alone);
    double phi = 0.5;
    for (int step = 0, previous = count; step < 2000; ++step) {
        std::vector<double> scores(count);
        for (int h = 0; h < count; ++h) {
            scores[h] = phi * alone[h] + phi * after[previous][h] + (1 - phi) * idle[h];
        }
        const int chosen = selection->choose().front();
        ASSERT_EQ(chosen, step < count ? step : std::ranges::max_element(scores) - scores.begin());
        const double gain = random.chance(0.02) ? random.uniform(0, 20) : -random.uniform();
        const double seconds = random.uniform(0.5, 2);
        selection->learn({chosen, gain, seconds});
        alone[chosen] = gain / seconds + phi * alone[chosen];
        after[previous][chosen] = gain / seconds + phi * after[previous][chosen];
        for (int h = 0; h < count; ++h) {
            idle[h] = h == chosen ? 0 : idle[h] + seconds;
        }
        phi = gain > 0 ? 0.99 : std::max(0.01, phi - 0.01);
        previous = chosen;
    }
}

TEST_F(Rules, PlainAcceptanceRules) {
    EXPECT_THAT(verdicts(AcceptanceRule::all_moves), Each(true));
    EXPECT_THAT(verdicts(AcceptanceRule::only_improving), ElementsAre(true, false, false));
    EXPECT_THAT(verdicts(AcceptanceRule::improving_or_equal), ElementsAre(true, true, false));
}

TEST_F(Rules, NaiveAcceptsOthersByChance) {
    const auto rule = acceptance(AcceptanceRule::naive, {0.2, {}, {}});
    EXPECT_EQ(frequency([&] { return rule->accept({9, 10, 5, 0}); }), 1);
    EXPECT_NEAR(frequency([&] { return rule->accept({10, 10, 5, 0}); }), 0.2, 0.03);
}

TEST_F(Rules, LateAcceptanceLooksBackAsFarAsGivenOrAHundredthOfTheBudget) {
    for (const auto& [history, length] : {std::pair{std::optional<std::size_t>(7), 7}, {{}, 11}}) {
        const auto rule = acceptance(AcceptanceRule::late_acceptance, {0.5, history, {}});
        std::vector<double> costs(length, 1000);
        for (int decision = 0; decision < 1000; ++decision) {
            const double current = costs.back();
            const double candidate = current + random.between(-5, 5);
            const bool expected = candidate <= std::max(current, costs[decision]);
            ASSERT_EQ(rule->accept({candidate, current, 0, decision / 1050.0}), expected);
            costs.push_back(expected ? candidate : current);
        }
    }
}

TEST_F(Rules, AnnealingCoolsFromTheMeanImprovement) {
    const auto rule = acceptance(AcceptanceRule::annealing);
    const auto chance_at = [&](double progress) {
        return frequency([&] { return rule->accept({-8, -10, -10, progress}); });
    };
    EXPECT_EQ(chance_at(0), 0);
    EXPECT_TRUE(rule->accept({-4, -2, -2, 0}));
    EXPECT_TRUE(rule->accept({-10, -4, -4, 0}));
    EXPECT_NEAR(chance_at(0), std::exp(-2 / 4.0), 0.03);
    EXPECT_NEAR(chance_at(0.75), std::exp(-2 / 1.0), 0.03);
    EXPECT_EQ(chance_at(1), 0);

    const auto given = acceptance(AcceptanceRule::annealing, {0.5, {}, 2});
    EXPECT_NEAR(frequency([&] { return given->accept({1, 0, 0, 0.5}); }), std::exp(-1), 0.03);
}

TEST_F(Rules, TheDelugeFallsFromTheFirstDescentToTheBest) {
    const auto rule = acceptance(AcceptanceRule::great_deluge);
    EXPECT_FALSE(rule->accept({501, 500, 500, 0}));
    EXPECT_FALSE(rule->accept({141, 140, 140, 0.009}));
    EXPECT_TRUE(rule->accept({120, 100, 100, 0.5}));
    EXPECT_FALSE(rule->accept({121, 100, 100, 0.5}));
    EXPECT_FALSE(rule->accept({111, 100, 100, 0.75}));
    EXPECT_TRUE(rule->accept({119, 120, 100, 0.99}));

    const auto given = acceptance(AcceptanceRule::great_deluge, {0.5, {}, 8});
    EXPECT_TRUE(given->accept({104, 100, 100, 0.5}));
    EXPECT_FALSE(given->accept({105, 100, 100, 0.5}));
}

TEST_F(Rules, RecordToRecordStaysWithinTheMeanImprovementOfTheBest) {
    const auto rule = acceptance(AcceptanceRule::record_to_record);
    EXPECT_TRUE(rule->accept({0, 6, 6, 0}));
    EXPECT_TRUE(rule->accept({6, 0, 0, 0.5}));
    EXPECT_FALSE(rule->accept({7, 6, 0, 0.5}));

    const auto given = acceptance(AcceptanceRule::record_to_record, {0.5, {}, 2});
    EXPECT_TRUE(given->accept({2, 1, 0, 0}));
    EXPECT_FALSE(given->accept({3, 1, 0, 0}));
}

TEST(HeuristicPool, LeavesOutCrossoversAndRefusesToBeEmpty) {
    const support::ScriptedSearch mixed({{JM_CROSSOVER, JM_MUTATION}, {}}, 1);
    EXPECT_EQ(HeuristicPool(mixed.brief(), true).size(), 2);
    EXPECT_EQ(HeuristicPool(mixed.brief(), false).size(), 1);
    EXPECT_EQ(HeuristicPool(mixed.brief(), false)[0].heuristic, 1U);

    const support::ScriptedSearch only_crossover({{JM_CROSSOVER}, {}}, 1);
    EXPECT_THROW(HeuristicPool(only_crossover.brief(), false), jm::BadInput);
    EXPECT_THROW(HeuristicPool(support::ScriptedSearch({}, 1).brief(), true), jm::BadInput);
}

}  // namespace
}  // namespace strategy
