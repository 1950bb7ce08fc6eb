#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "fsils/fair_share_search.hpp"
#include "fsils/restart_rule.hpp"
#include "scripted_search.hpp"
#include "tsils/bandit.hpp"
#include "tsils/thompson_search.hpp"

namespace {

using support::Script;
using support::ScriptedSearch;
using Kinds = std::vector<std::uint32_t>;
using Chain = std::vector<ScriptedSearch::Call>;

void run_fsils(ScriptedSearch& search, bool restarts = false) {
    search.run([&](jm::Search& view) {
        fsils::run_search(view, {strategy::HeuristicGroups(search.brief()), 0.5, restarts});
    });
    EXPECT_EQ(search.inconsistency(), "");
}

void run_tsils(ScriptedSearch& search) {
    search.run([&](jm::Search& view) {
        tsils::run_search(view, {strategy::HeuristicGroups(search.brief()), 0.5, 200'000});
    });
    EXPECT_EQ(search.inconsistency(), "");
}

// Without the last, which the budget may have cut short.
std::vector<Chain> chains_of(const ScriptedSearch& search) {
    std::vector<Chain> chains(1);
    for (const ScriptedSearch::Call& call : search.calls()) {
        chains.back().push_back(call);
        if (call.accepted) {
            chains.emplace_back();
        }
    }
    chains.resize(chains.size() - 2);
    return chains;
}

// Local searches often gain, and the rest is noise.
Script rugged(const Kinds& kinds) {
    return {kinds, [kinds, random = jm::Random(3)](std::uint32_t heuristic, double cost) mutable {
                return kinds[heuristic] == JM_LOCAL_SEARCH ? cost - (random.chance(0.3) ? 1 : 0)
                                                           : cost + random.between(-1, 4);
            }};
}

const Kinds every_kind{JM_MUTATION,     JM_LOCAL_SEARCH, JM_CROSSOVER, JM_RUIN_RECREATE,
                       JM_LOCAL_SEARCH, JM_REDUCTION,    JM_MUTATION};

TEST(Ils, UsesAllButCrossoversWhateverKindsAreMissingAndJudgesEveryChain) {
    for (const Kinds& kinds : {every_kind, Kinds{JM_MUTATION}, Kinds{JM_LOCAL_SEARCH},
                               Kinds{JM_RUIN_RECREATE, JM_CROSSOVER}}) {
        for (const int steps : {1, 2, 3, 2000}) {
            ScriptedSearch fair(rugged(kinds), steps);
            ScriptedSearch thompson(rugged(kinds), steps);
            run_fsils(fair, true);
            run_tsils(thompson);
            for (std::uint32_t heuristic = 0; heuristic < kinds.size() && steps > 3; ++heuristic) {
                EXPECT_EQ(fair.share_of(heuristic) > 0, kinds[heuristic] != JM_CROSSOVER);
                EXPECT_EQ(thompson.share_of(heuristic) > 0, kinds[heuristic] != JM_CROSSOVER);
            }
        }
    }
    EXPECT_THROW(strategy::HeuristicGroups(ScriptedSearch(rugged({JM_CROSSOVER}), 1).brief()),
                 jm::BadInput);
}

TEST(Ils, AcceptsByTheMeanImprovementAndNeverTheSameSolution) {
    // Three rises before any gain, gains of 2 and 6, and then a rise of 2 or none by turns.
    int made = 0;
    const auto scripted = [&](std::uint32_t, double cost) {
        ++made;
        return cost + (made == 4 ? -2 : made == 5 ? -6 : made < 4 ? 1e-6 : 2 * (made % 2));
    };
    ScriptedSearch search({{JM_MUTATION}, scripted}, 8005);
    run_tsils(search);
    int passed = 0;
    for (int index = 0; const ScriptedSearch::Call& call : search.calls()) {
        if (++index < 4 || call.output == call.input) {
            ASSERT_EQ(call.accepted, false);
        }
        passed += call.output > call.input && call.accepted == true ? 1 : 0;
    }
    EXPECT_NEAR(passed / 4000.0, std::exp(-2 / (0.5 * 4)), 0.025);
}

TEST(Ils, DoesNotMeasureImprovementsOnProhibitiveCosts) {
    Script script{{JM_MUTATION},
                  [](std::uint32_t, double cost) { return cost > 5000 ? 100 : cost + 1; }};
    script.construct = [] { return 1e9; };
    script.dearest_feasible = 5000;
    ScriptedSearch search(script, 200);
    run_tsils(search);
    EXPECT_EQ(search.calls().back().input, 100);
}

TEST(Fsils, DescendsUntilEveryLocalSearchHasFailedOnce) {
    ScriptedSearch search(rugged(every_kind), 3000);
    run_fsils(search);
    for (const Chain& chain : chains_of(search)) {
        std::set<std::uint32_t> failed;
        for (const ScriptedSearch::Call& call : chain) {
            ASSERT_EQ(call.intensity, 0.2);
            ASSERT_EQ(call.stage == 1, every_kind[call.heuristic] == JM_LOCAL_SEARCH);
            ASSERT_TRUE(call.stage == 1 || &call == &chain.front());
            ASSERT_FALSE(failed.contains(call.heuristic));
            if (call.output < call.input) {
                failed.clear();
            } else if (call.stage == 1) {
                failed.insert(call.heuristic);
            }
        }
        ASSERT_EQ(failed.size(), 2);
    }
}

TEST(Fsils, SharesTimeByAcceptedCandidates) {
    // The first two always pass, and the second takes four times as long.
    Script script{Kinds(3, JM_MUTATION), [](std::uint32_t heuristic, double cost) {
                      return heuristic < 2 ? cost - 1 : cost + 1000;
                  }};
    script.work = [](std::uint32_t heuristic) { return heuristic == 1 ? 4.0 : 1.0; };
    ScriptedSearch search(script, 6000);
    run_fsils(search);
    EXPECT_NEAR(search.share_of(0) / search.share_of(1), 4, 0.5);
    EXPECT_LT(search.share_of(2), 0.03);
    EXPECT_GT(search.events("fresh_candidate").size(), 0);
}

TEST(Fsils, WaitsLessAsTimePassesButStaysWhenTooLittleIsLeft) {
    // The longest wait that paid was 5 iterations, and the best took a fifth of the budget.
    fsils::RestartRule restart_rule;
    for (int iteration = 1; iteration <= 5; ++iteration) {
        restart_rule.observe(iteration == 5, 900, 0.2);
    }
    const auto tolerated = [&](double now) {
        int waits = 0;
        for (restart_rule.begin_run(now); !restart_rule.exhausted(now) && waits < 99; ++waits) {
            restart_rule.observe(false, 950, now);
        }
        return waits - 1;
    };
    EXPECT_EQ(tolerated(0.25), 20);
    EXPECT_EQ(tolerated(0.5), 10);
    EXPECT_EQ(tolerated(0.79), 6);
    EXPECT_EQ(tolerated(0.81), 98);
}

TEST(Fsils, RestartsFromAConstructionUnlessToldNotTo) {
    const Script script{{JM_MUTATION, JM_LOCAL_SEARCH},
                        [](std::uint32_t, double cost) { return std::max(900.0, cost - 1); }};
    for (const bool restarts : {true, false}) {
        ScriptedSearch search(script, 2000);
        run_fsils(search, restarts);
        EXPECT_EQ(search.events("restart").size() > 3, restarts);
        for (const ScriptedSearch::Event& restart : search.events("restart")) {
            EXPECT_EQ(search.calls()[restart.after_step].input, 1000);
        }
    }
}

TEST(Tsils, DrawsFromTheBetaDistribution) {
    jm::Random random(1);
    for (const auto& [a, b] : {std::pair{1.0, 1.0}, {1, 500}, {2, 1}, {3, 7}, {40, 9000}}) {
        constexpr int draws = 20'000;
        const double mean = a / (a + b);
        const double variance = mean * (1 - mean) / (a + b + 1);
        double sum = 0;
        double squares = 0;
        for (int draw = 0; draw < draws; ++draw) {
            const double sample = tsils::draw_beta(a, b, random);
            sum += sample;
            squares += (sample - mean) * (sample - mean);
        }
        EXPECT_NEAR(sum / draws, mean, 4 * std::sqrt(variance / draws));
        EXPECT_NEAR(squares / draws / variance, 1, 0.08);
    }
}

TEST(Tsils, ForgetsObservationsBeyondItsWindow) {
    jm::Random random(1);
    tsils::Bandit bandit(2, 100);
    for (const auto& [winner, plays] : {std::pair{0, 5000}, {1, 100}}) {
        for (int observation = 0; observation < plays; ++observation) {
            bandit.observe(observation % 2, observation % 2 == winner);
        }
        EXPECT_EQ(bandit.choose(random), winner);
    }
}

TEST(Tsils, EndsADescentAtItsFirstFailure) {
    ScriptedSearch search(rugged(every_kind), 3000);
    run_tsils(search);
    for (const Chain& chain : chains_of(search)) {
        ASSERT_EQ(chain.back().stage, 1);
        for (const ScriptedSearch::Call& call : chain) {
            ASSERT_TRUE(call.stage == 0 || (call.output < call.input) == (&call != &chain.back()));
        }
    }
}

TEST(Tsils, LearnsTheShapeTheLocalSearchAndTheStrengthThatGiveNewBests) {
    // Only a ruin after a strong mutation, and then the last local search, gains anything.
    const Kinds kinds{JM_MUTATION, JM_RUIN_RECREATE, JM_LOCAL_SEARCH, JM_LOCAL_SEARCH};
    const ScriptedSearch* log = nullptr;
    const auto scripted = [&](std::uint32_t heuristic, double cost) {
        const auto before = log->calls().rbegin();
        const bool prepared = log->calls().size() > 1 && before[0].heuristic == 1 &&
                              before[1].heuristic == 0 && before[1].intensity == 0.7;
        return heuristic < 2 ? cost + 100 : heuristic == 3 && prepared ? cost - 201 : cost;
    };
    ScriptedSearch search({kinds, scripted}, 20'000);
    log = &search;
    run_tsils(search);
    const std::vector<Chain> chains = chains_of(search);
    const auto gains = std::count_if(chains.end() - 500, chains.end(),
                                     [](const Chain& chain) { return *chain.back().accepted; });
    EXPECT_GT(gains, 450) << "blind choice would gain in one iteration of 88";
}

}  // namespace
