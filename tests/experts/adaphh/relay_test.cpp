#include "adaphh/relay.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace adaphh {
namespace {

TEST(AdaphhRelay, ASuccessRewardsTheOpenerLessIfTheSecondIsSlow) {
    Relay relay(8);
    relay.reward(2, 1);
    EXPECT_EQ(relay.first_probabilities()[2], 0.5625);
    EXPECT_EQ(relay.first_probabilities()[0], 0.0625);
    relay.reward(0, 1000);
    EXPECT_DOUBLE_EQ(relay.first_probabilities()[0], 0.0625 * 0.98 + 0.02);
}

TEST(AdaphhRelay, GrowsLikelierDuringAPhaseAndWithItsShareOfNewBests) {
    Relay relay(2);
    EXPECT_EQ(relay.probability(25, 100), 0.25);
    EXPECT_EQ(relay.probability(100, 100), 0);
    relay.count_new_best();
    EXPECT_EQ(relay.probability(25, 100), 0.0625);
    for (int success = 0; success < 3; ++success) {
        relay.count_new_best();
        relay.reward(0, 1);
    }
    EXPECT_EQ(relay.probability(25, 100), 0.5);
    for (int best = 0; best < 1000; ++best) {
        relay.count_new_best();
    }
    EXPECT_EQ(relay.probability(50, 100), 0x1p-50);
}

TEST(AdaphhRelay, FailureSuspendsItForLongerEachTime) {
    Relay relay(2);
    const auto suspension = [&] {
        int phases = 0;
        for (relay.close_phase(); relay.probability(1, 2) == 0; relay.close_phase()) {
            ++phases;
        }
        return phases;
    };
    for (int failure = 1; failure <= 12; ++failure) {
        EXPECT_EQ(suspension(), std::min(failure, 10));
    }
    relay.add_follower(0, 0);
    relay.reward(0, 1);
    EXPECT_EQ(suspension(), 0);
    EXPECT_EQ(suspension(), 1);
}

TEST(AdaphhRelay, TheSecondIsARecentFollowerOrFoundByClass) {
    Records records(4, {.total = {}, .phase = {}, .kind = HeuristicClass::other});
    records[0].kind = HeuristicClass::improver;
    records[1].kind = HeuristicClass::mostly_improving;
    Relay relay(4);
    relay.add_follower(0, 2);
    for (int follower = 0; follower < 10; ++follower) {
        relay.add_follower(0, 3);
    }
    jm::Random random(1);
    std::map<int, double> shares;
    for (int draw = 0; draw < 20000; ++draw) {
        shares[relay.draw_second(0, records, random).value_or(-1)] += 1 / 20000.0;
    }
    const double found = 1 - std::pow(0.75, 9);
    EXPECT_EQ(shares[2], 0) << "ten later followers have displaced it";
    EXPECT_NEAR(shares[3], 0.25, 0.01);
    EXPECT_NEAR(shares[0], 0.75 * found / 2, 0.01);
    EXPECT_NEAR(shares[1], 0.75 * (1 - found / 2) * found, 0.01);
    EXPECT_NEAR(shares[-1], 0.75 * (1 - found / 2) * (1 - found), 0.01);
}

}  // namespace
}  // namespace adaphh
