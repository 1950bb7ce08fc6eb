#include "adaphh/adaptive_search.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "scripted_search.hpp"

namespace adaphh {
namespace {

using support::ScriptedSearch;
using testing::Each;

void run(ScriptedSearch& search, std::optional<strategy::Strength> fixed = {}) {
    search.run([&](jm::Search& view) { run_search(view, {{search.brief(), true}, fixed}); });
    EXPECT_EQ(search.inconsistency(), "");
}

TEST(Adaphh, LearnsWhichHeuristicFindsBestsFastest) {
    ScriptedSearch search({.kinds = {JM_MUTATION, JM_MUTATION, JM_MUTATION, JM_MUTATION},
                           .apply = [](auto h, double cost) { return h < 2 ? cost + h : cost - 1; },
                           .work = [](auto h) { return h == 2 ? 100.0 : 1.0; }},
                          20000);
    run(search);
    EXPECT_GT(search.share_of(3), 0.9);
    EXPECT_EQ(search.calls().back().intensity, search.calls().back().depth);
    EXPECT_GT(std::ranges::max(search.calls(), {}, &jm_call::depth).depth, 0.9);
    EXPECT_LT(search.events("active_heuristics").front().value, 4);
}

TEST(Adaphh, LearnsARelayThatNoSingleCallCanMatch) {
    // Only heuristic 2 can use what heuristic 1 leaves, which by itself is far worse.
    const auto apply = [](std::uint32_t heuristic, double cost) {
        const bool prepared = cost != std::floor(cost);
        return prepared ? (heuristic == 2 ? cost - 101.5 : cost + 1)
                        : cost + (heuristic == 1 ? 100.5 : 0);
    };
    ScriptedSearch search({std::vector<std::uint32_t>(4, JM_MUTATION), apply}, 20000);
    run(search, {{0.4, 0.8}});
    const auto late = std::span(search.calls()).last(2000);
    EXPECT_GT(std::ranges::count_if(late,
                                    [](const auto& call) {
                                        return call.stage == relay_first && call.heuristic == 1;
                                    }),
              800);
    EXPECT_LT(late.back().input, 0);
    EXPECT_THAT(search.calls(), Each(testing::Field(&jm_call::intensity, 0.4)));
}

TEST(Adaphh, RestartsWhenStuckThenReturnsToTheBestRun) {
    double start = 0;
    ScriptedSearch search({.kinds = {JM_MUTATION, JM_CROSSOVER},
                           .apply = [](auto, double cost) { return cost + 1; },
                           .construct = [&] { return std::abs(++start - 3) * 10; }},
                          10000);
    run(search);
    const auto returns = search.events("return_to_archive");
    ASSERT_EQ(returns.size(), 1U);
    EXPECT_EQ(returns[0].value, 0);
    EXPECT_NEAR(returns[0].after_step, 2200, 400);
    EXPECT_LT(search.events("restart").back().after_step, returns[0].after_step);
    for (const auto& call : std::span(search.calls()).first(returns[0].after_step)) {
        if (call.heuristic == 1 && call.stage != relay_second) {
            ASSERT_EQ(call.mate_cost, call.input) << "mates begin each run as its first solution";
        }
    }
}

TEST(Adaphh, RecordsAConsistentTrajectoryWhateverTheCostsAndHeuristics) {
    for (const std::size_t heuristics : {1, 2, 40}) {
        for (const double scale : {0.0, 1e-9, 1.0, 1e15}) {
            for (const std::uint64_t steps : {1, 2, 6000}) {
                jm::Random random(1);
                ScriptedSearch search(
                    {std::vector<std::uint32_t>(heuristics, JM_CROSSOVER),
                     [&](auto, double cost) { return cost + scale * random.between(-1, 9); },
                     [&] { return scale; }},
                    steps);
                run(search);
            }
        }
    }
}

}  // namespace
}  // namespace adaphh
