#include <gtest/gtest.h>

#include <algorithm>

#include "scripted_search.hpp"
#include "sshh/sequence_search.hpp"

namespace {

using support::ScriptedSearch;
using Call = ScriptedSearch::Call;
using Kinds = std::vector<std::uint32_t>;

// With 6,000 steps, a nominal second is ten of them.
constexpr int steps = 6000;

void run(ScriptedSearch& search) {
    search.run(
        [&](jm::Search& view) { sshh::run_search(view, {{search.brief(), false}, 30, 2, 15}); });
    EXPECT_EQ(search.inconsistency(), "");
}

TEST(Sshh, BeginsWithUniformChoicesAndNoCrossovers) {
    ScriptedSearch search({{JM_MUTATION, JM_CROSSOVER, JM_LOCAL_SEARCH},
                           [](std::uint32_t, double cost) { return cost; }},
                          steps);
    run(search);
    const auto share = [&](auto condition) {
        return static_cast<double>(std::ranges::count_if(search.calls(), condition)) / steps;
    };
    EXPECT_EQ(search.share_of(1), 0);
    EXPECT_NEAR(search.share_of(0), 0.5, 0.03);
    EXPECT_NEAR(share([](const Call& call) { return call.accepted.has_value(); }), 0.5, 0.03);
    for (const double level : {0.0, 0.3, 1.0}) {
        EXPECT_NEAR(share([&](const Call& call) { return call.depth == level; }), 1.0 / 11, 0.02);
    }
}

TEST(Sshh, AcceptsWithinAThresholdThatStallsLower) {
    for (const auto& [best, unit] : {std::pair{1000.0, 1.0}, {0.5, 1e-4}}) {
        jm::Random random(1);
        ScriptedSearch search(
            {{JM_MUTATION},
             [&](std::uint32_t, double) { return best + random.uniform(0, 40) * unit; },
             [&] { return best; }},
            steps);
        run(search);
        const auto lowerings = search.events("threshold");
        ASSERT_EQ(lowerings.size(), 15);
        EXPECT_NEAR(lowerings.front().after_step, 150, 10);
        EXPECT_NEAR(lowerings.back().after_step, 15 * 150, 50);
        double current = best;
        for (std::size_t step = 0; const Call& call : search.calls()) {
            const auto stalls = std::ranges::count_if(
                lowerings, [&](const auto& lowering) { return lowering.after_step <= step; });
            ++step;
            if (call.accepted) {
                const double limit = std::max(current, best + (30 - 2 * stalls) * unit);
                ASSERT_EQ(*call.accepted, call.output < limit);
                current = *call.accepted ? call.output : current;
            }
        }
    }
}

TEST(Sshh, LearnsTheSequenceAndStrengthThatGiveNewBests) {
    // Only heuristic 1 gains, and only in one chain with a strong heuristic 2 just before it.
    const ScriptedSearch* log = nullptr;
    const auto scripted = [&](std::uint32_t heuristic, double cost) {
        const auto before = log->calls().rbegin();
        const bool prepared = !log->calls().empty() && !before->accepted &&
                              before->heuristic == 2 && before->intensity == 0.9;
        return heuristic == 1 && prepared ? cost - 101 : cost + 100;
    };
    ScriptedSearch search({Kinds(3, JM_MUTATION), scripted}, 5 * steps);
    log = &search;
    run(search);
    const auto gains = std::count_if(search.calls().end() - 1000, search.calls().end(),
                                     [](const Call& call) { return call.output < call.input; });
    EXPECT_GT(gains, 450);
    EXPECT_LT(search.share_of(0), 0.1);
}

}  // namespace
