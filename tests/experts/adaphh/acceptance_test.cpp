#include "adaphh/acceptance.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace adaphh {
namespace {

using testing::ElementsAre;

// A run whose bests were 110, 109, ..., 100.
Acceptance descended() {
    Acceptance acceptance;
    acceptance.begin_run(110);
    for (int cost = 109; cost >= 100; --cost) {
        acceptance.judge(cost, cost + 1, 1);
    }
    return acceptance;
}

int refusals_of(double candidate, Acceptance& acceptance) {
    int refusals = 0;
    while (refusals < 1000 && !acceptance.judge(candidate, 100, 1).accepted) {
        ++refusals;
    }
    return refusals;
}

TEST(AdaphhAcceptance, TheThresholdClimbsTheListOfBests) {
    for (const auto& [candidate, refusals] :
         {std::pair{100.0, 0}, {101, 5}, {101.5, 25}, {103, 50}, {109, 200}, {109.5, 1000}}) {
        Acceptance acceptance = descended();
        EXPECT_EQ(refusals_of(candidate, acceptance), refusals) << candidate;
    }
}

TEST(AdaphhAcceptance, AnImprovementRestartsTheWaitAndATieDoesNot) {
    for (const auto& [current, refusals] : {std::pair{100.5, 5}, {100, 1}}) {
        Acceptance acceptance = descended();
        for (int worse = 0; worse < 4; ++worse) {
            acceptance.judge(200, current, 1);
        }
        EXPECT_TRUE(acceptance.judge(100, current, 1).accepted);
        EXPECT_EQ(refusals_of(101, acceptance), refusals);
        EXPECT_EQ(refusals_of(101, acceptance), 5);
    }
}

TEST(AdaphhAcceptance, IsStuckAtTheEndOfAListThatShrinks) {
    for (const auto& [remaining, length] : {std::pair{1.0, 10}, {0.9, 9}, {0.5, 5}}) {
        Acceptance acceptance = descended();
        std::vector<int> exhausted_at;
        for (int worse = 1; worse <= 25 * length; ++worse) {
            EXPECT_EQ(acceptance.stuck(), !exhausted_at.empty());
            if (acceptance.judge(200, 100, remaining).exhausted) {
                exhausted_at.push_back(worse);
            }
        }
        EXPECT_THAT(exhausted_at, ElementsAre(25 * (length - 1), 25 * length));
        acceptance.judge(99, 100, remaining);
        EXPECT_FALSE(acceptance.stuck());
    }
}

TEST(AdaphhAcceptance, TheIterationLimitFollowsTheWaitsBetweenBests) {
    Acceptance acceptance;
    acceptance.begin_run(0);
    const auto patience_after = [&](int decisions, double remaining) {
        const double best = acceptance.run_best();
        for (int tie = 1; tie < decisions; ++tie) {
            acceptance.judge(best, best, remaining);
        }
        acceptance.judge(best - 1, best, remaining);
        return acceptance.iteration_limit();
    };
    EXPECT_EQ(patience_after(20, 0), 5);
    EXPECT_EQ(patience_after(20, 1), 6);
    EXPECT_EQ(patience_after(11, 1), 6);
    EXPECT_EQ(patience_after(1000, 1), 8);
    EXPECT_EQ(patience_after(1, 1), 7);
}

}  // namespace
}  // namespace adaphh
