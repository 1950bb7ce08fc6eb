// The heuristic set and the selection from it, with the records that both read.
#include "adaphh/heuristic_set.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "adaphh/selection.hpp"

namespace adaphh {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr BudgetState halfway{0.5, 1};

// Heuristics that were each called once for a second, with these gains.
Records gaining(const std::vector<double>& gains) {
    Records records(gains.size());
    for (int heuristic = 0; const double gain : gains) {
        observe(records, heuristic++, {gain, false, 1}, halfway);
    }
    return records;
}

std::vector<int> tabu(const HeuristicSet& set, int heuristics) {
    std::vector<int> found;
    for (int heuristic = 0; heuristic < heuristics; ++heuristic) {
        if (!set.active(heuristic)) {
            found.push_back(heuristic);
        }
    }
    return found;
}

// Reviews until heuristic 0 is active, or 50 times.
int term_of_first(HeuristicSet& set, const Records& records) {
    int tenure = 0;
    for (set.review(records, halfway); !set.active(0) && tenure < 50; ++tenure) {
        set.review(records, halfway);
    }
    return tenure;
}

TEST(AdaphhRecords, ClassesChangeOnlyAtTheEndOfAPhase) {
    Records records = gaining({1, 2, 1, 0});
    for (const int heuristic : {1, 2, 3}) {
        observe(records, heuristic, {-2, false, 1}, halfway);
    }
    EXPECT_THAT(records, Each(testing::Field(&Record::kind, HeuristicClass::mostly_improving)));
    close_phase(records);
    for (int heuristic = 0;
         const HeuristicClass kind : {HeuristicClass::improver, HeuristicClass::mostly_improving,
                                      HeuristicClass::mostly_worsening, HeuristicClass::other}) {
        EXPECT_EQ(records[heuristic++].kind, kind);
    }
    EXPECT_EQ(records[1].phase.calls, 0U);
    EXPECT_EQ(records[1].total.calls, 2U);
}

TEST(AdaphhRecords, SlownessIsRelativeToTheFastestAndTimeHasAFloor) {
    Records records(2);
    observe(records, 0, {0, false, 0}, halfway);
    observe(records, 1, {0, false, 0.0075}, halfway);
    EXPECT_EQ(records[0].slowness, 1);
    EXPECT_EQ(records[1].slowness, 7);
}

TEST(AdaphhRecords, SlownessDoesNotDependOnTheEstimateOfAStepBudget) {
    Records records(2);
    observe(records, 0, {0, false, 2}, {0.1, 0.25});
    observe(records, 1, {0, false, 7}, {0.2, 4});
    EXPECT_EQ(records[1].slowness, 3);
}

TEST(AdaphhSelection, WeighsNewBestsPerTimeAndSkipsTabuHeuristics) {
    Records records = gaining({1, 2, 3, 4});
    observe(records, 3, {1, true, 3}, halfway);
    HeuristicSet set(4);
    Selection selection(records, set);
    selection.update(3, {0, 1});
    EXPECT_DOUBLE_EQ(selection.weights()[3], std::pow(0.5, 4));
    set.review(records, halfway);
    selection.update(3, halfway);
    EXPECT_THAT(std::vector(selection.weights().begin(), selection.weights().end()),
                ElementsAre(0, 1, 1, testing::DoubleEq(std::pow(0.5, 1.375))));
}

TEST(AdaphhSet, PerformanceHasFiveTerms) {
    const Record record{.total = {9, 3, 4, 8e6, 4e9}, .phase = {5, 2, 2, 6e-5, 2e4}};
    EXPECT_NEAR(performance(record, false, halfway), 3 - 1 + 2 - 1, 1e-9);
    EXPECT_NEAR(performance(record, true, halfway), 1e8 * 9 * 300 / 2 + 3, 1e-3);
    EXPECT_EQ(performance({.total = record.total, .phase = {}}, true, halfway), 0);
}

TEST(AdaphhSet, PhasesAimAtAHundredthOfTheBudget) {
    EXPECT_EQ(HeuristicSet(8).phase_length(), 2000);
    EXPECT_EQ(HeuristicSet(10).phase_length(), 2000);
    EXPECT_EQ(HeuristicSet(15).phase_length(), 2500);
    const auto next_length = [](const Records& records, double seconds_per_call) {
        HeuristicSet set(2);
        set.review(records, {0.5, seconds_per_call});
        return set.phase_length();
    };
    EXPECT_EQ(next_length(gaining({1, 1}), 1.0 / 64), 6 * 64);
    EXPECT_EQ(next_length(gaining({1, 1}), 1), 100);
    EXPECT_EQ(next_length(gaining({1, 1}), 1e-3), 1000);
    EXPECT_EQ(next_length(Records(2), 1e-3), 100);
}

TEST(AdaphhSet, TheWorstThreeOfEightBecomeTabu) {
    HeuristicSet set(8);
    set.review(gaining({5, 1, 6, -3, 7, 8, 2, 4}), halfway);
    EXPECT_THAT(tabu(set, 8), ElementsAre(1, 3, 6));
}

TEST(AdaphhSet, FailingProbationLengthensTheTermAndPassingItRestoresIt) {
    const Records ranked = gaining({1, 9, 9, 9, 9, 9, 9, 5});
    HeuristicSet set(8);
    std::vector<int> terms(7);
    std::ranges::generate(terms, [&] { return term_of_first(set, ranked); });
    EXPECT_THAT(terms, ElementsAre(4, 5, 6, 7, 8, 8, 8));
    EXPECT_EQ(term_of_first(set, gaining({99, 9, 9, 9, 9, 9, 9, 9})), 0);
    EXPECT_EQ(term_of_first(set, ranked), 4);
}

TEST(AdaphhSet, ASlowHeuristicAtTheLongestTermNeverReturns) {
    Records records = gaining({1, 9, 9, 9, 9, 9, 9, 5});
    records[0].slowness = 6;
    HeuristicSet set(8);
    std::vector<int> terms(5);
    std::ranges::generate(terms, [&] { return term_of_first(set, records); });
    EXPECT_THAT(terms, ElementsAre(4, 5, 6, 7, 50));
}

TEST(AdaphhSet, SlownessExcludesOnlyWhereOthersHaveFoundBests) {
    Records records = gaining({1, 1, 1, 1});
    records[0].slowness = 20;
    records[1].total.new_bests = 1;
    HeuristicSet set(4);
    EXPECT_EQ(term_of_first(set, records), 0);
    records[2].total.new_bests = 1;
    EXPECT_EQ(term_of_first(set, records), 3);
    EXPECT_EQ(term_of_first(set, records), 0) << "it is on probation";
    records[0].phase.new_bests = 1;
    EXPECT_EQ(term_of_first(set, records), 0);
    records[0].phase.new_bests = 0;
    EXPECT_EQ(term_of_first(set, records), 3);
}

TEST(AdaphhSet, SomeHeuristicAlwaysStaysActive) {
    jm::Random random(1);
    for (int count = 1; count <= 9; ++count) {
        Records records(count);
        HeuristicSet set(count);
        for (int phase = 0; phase < 300; ++phase) {
            for (int call = 0; call < count; ++call) {
                const int heuristic = random.below(count);
                observe(records, heuristic,
                        {1.0 * random.between(-1, 1), random.chance(0.1), std::pow(3, heuristic)},
                        halfway);
            }
            set.review(records, halfway);
            close_phase(records);
            ASSERT_GT(set.active_count(), 0);
        }
    }
}

}  // namespace
}  // namespace adaphh
