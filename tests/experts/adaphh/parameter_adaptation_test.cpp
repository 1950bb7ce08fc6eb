#include "adaphh/parameter_adaptation.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>

namespace adaphh {
namespace {

TEST(AdaphhParameters, MoveByClassAndEffect) {
    struct Case {
        HeuristicClass kind;
        double gain;
        double step;
        double up;
        double down;
    };
    jm::Random random(1);
    ParameterAdaptation middle(1);
    for (int best = 0; best < 40; ++best) {
        middle.adapt(0, HeuristicClass::other, {1, true, 0}, false, random);
    }
    ASSERT_NEAR(middle[0], 0.6, 1e-12);
    using enum HeuristicClass;
    for (const Case& expected : {Case{improver, 1, 1e-3, 0.5, 0},
                                 {improver, 0, 1e-4, 0.25, 0.5},
                                 {improver, -1, 5e-4, 0, 1},
                                 {mostly_improving, 1, 1e-3, 0.5, 0.25},
                                 {mostly_improving, 0, 1e-4, 0, 0.5},
                                 {mostly_improving, -1, 5e-4, 0, 0.5},
                                 {mostly_worsening, 1, 1e-3, 0.5, 0.5},
                                 {mostly_worsening, 0, 1e-4, 1, 0},
                                 {mostly_worsening, -1, 5e-4, 0, 1},
                                 {other, 1, 1e-3, 1, 0},
                                 {other, 0, 1e-4, 1, 0},
                                 {other, -1, 5e-4, 0, 1}}) {
        std::map<long, double> shares;
        for (int draw = 0; draw < 2000; ++draw) {
            ParameterAdaptation levels = middle;
            levels.adapt(0, expected.kind, {expected.gain, false, 0}, false, random);
            shares[std::lround((levels[0] - middle[0]) / expected.step * 10)] += 1 / 2000.0;
        }
        EXPECT_NEAR(shares[10], expected.up, 0.04);
        EXPECT_NEAR(shares[-10], expected.down, 0.04);
        EXPECT_NEAR(shares[0], 1 - expected.up - expected.down, 0.04);
    }
}

TEST(AdaphhParameters, StayWithinBoundsAndSweepWhileStuck) {
    jm::Random random(1);
    ParameterAdaptation levels(1);
    const auto after = [&](int calls, HeuristicClass kind, const CallResult& result, bool stuck) {
        for (int call = 0; call < calls; ++call) {
            levels.adapt(0, kind, result, stuck, random);
        }
        return levels[0];
    };
    EXPECT_EQ(after(1, HeuristicClass::other, {-1, false, 0}, false), 0.2);
    EXPECT_EQ(after(100, HeuristicClass::other, {1, true, 0}, false), 1);
    EXPECT_DOUBLE_EQ(after(2501, HeuristicClass::other, {1, true, 0}, true), 0.35);
    EXPECT_DOUBLE_EQ(after(2500, HeuristicClass::improver, {}, true), 1);
    EXPECT_DOUBLE_EQ(after(1, HeuristicClass::improver, {}, true), 0.5001);
    after(1, HeuristicClass::other, {1, true, 0}, false);
    EXPECT_DOUBLE_EQ(after(1, HeuristicClass::improver, {}, true), 0.5);
}

}  // namespace
}  // namespace adaphh
