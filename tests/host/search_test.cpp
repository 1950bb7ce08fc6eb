#include <chrono>
#include <set>
#include <thread>

#include "harness.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;

using Searching = HostTest;

void wander(jm::Search& search) {
    search.construct(0);
    while (true) {
        search.apply({nudge, 0, 0});
        search.judge(true);
    }
}

TEST_F(Searching, TheTimeRunsOutForASolverThatOnlyAsks) {
    request.budget = BudgetOption::seconds(0.01);
    const RunResult& result = solve([](jm::Search& search) {
        search.construct(0);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        EXPECT_TRUE(search.expired());
        EXPECT_EQ(search.progress(), 1);
    });
    EXPECT_EQ(result.stop_reason, StopReason::budget);
}

TEST(Sdk, ServesAHostOfALaterVersion) {
    const jm_heuristic heuristics[]{
        {JM_LOCAL_SEARCH, 0}, {JM_EXPLORATION + 1, 0}, {JM_MUTATION, 0}};
    const jm_brief brief{sizeof brief, 1, 3, heuristics, {}, {}};
    EXPECT_THAT(jm::Brief(brief).of_kind(JM_MUTATION), ElementsAre(1, 2));

    struct Grown {
        jm_setting setting;
        double later;
    };
    const Grown grown[]{{{sizeof(Grown), 0, JM_TEXT("a"), {}, 3, {}}, 0},
                        {{sizeof(Grown), 0, JM_TEXT("b"), {}, 4, {}}, 0}};
    const jm_settings settings{&grown[0].setting, 2};
    EXPECT_EQ(JM_SETTING(settings, 1)->number, 4);
    EXPECT_EQ(jm::Settings(settings).real("b"), 4);
}

TEST_F(Searching, AStepBudgetCountsCallsAndWork) {
    request.budget = BudgetOption::steps(4);
    const RunResult& result = solve([](jm::Search& search) {
        search.construct(0);
        EXPECT_EQ(search.apply({nudge, 0, 1}).duration, 1);
        EXPECT_EQ(search.apply({settle, 0, 1}).duration, 5);
        EXPECT_EQ(search.progress(), 0.5);
        EXPECT_EQ(search.elapsed(), 6);
        EXPECT_EQ(search.budget(), 12);
        wander(search);
    });
    EXPECT_EQ(result.steps, 4);
    EXPECT_EQ(result.stop_reason, StopReason::budget);
}

TEST_F(Searching, TheDeadlineReachesIntoAHeuristicThatWouldNeverEnd) {
    request.budget = BudgetOption::seconds(0.02);
    request.assignments = {"flaw=slow"};
    const RunResult& result = solve(wander);
    EXPECT_LE(result.steps, 1);
    EXPECT_GE(result.seconds, 0.02);
    EXPECT_EQ(result.solutions.size(), 1);
}

TEST_F(Searching, OnlyTheWallClockRunsDuringSleep) {
    for (const ClockKind kind : {ClockKind::wall, ClockKind::cpu}) {
        Stopwatch stopwatch(kind);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        EXPECT_EQ(stopwatch.read() >= 0.1, kind == ClockKind::wall);
    }
}

TEST_F(Searching, TheBestSurvivesWhateverBecomesOfItsSlot) {
    double least = jm::infinity;
    const RunResult& result = solve([&](jm::Search& search) {
        least = search.construct(0).cost;
        while (true) {
            const jm::Outcome outcome = search.apply({nudge, 0, 0});
            EXPECT_EQ(outcome.new_best, outcome.cost < least);
            least = std::min(least, outcome.cost);
        }
    });
    EXPECT_EQ(objective(result), least);
    EXPECT_EQ(result.statistics.curve().back().objective, least);
}

TEST_F(Searching, SolversMinimiseAndPeopleSeeTheNaturalSign) {
    request.assignments = {"domain.maximise=true"};
    request.target = -2;
    const RunResult& result = solve([](jm::Search& search) {
        EXPECT_EQ(search.construct(0).objective, 12);
        descend(search);
    });
    EXPECT_EQ(objective(result), -2);
    EXPECT_EQ(result.stop_reason, StopReason::target);
}

TEST_F(Searching, AStallEndsItThatManyStepsAfterTheLastImprovement) {
    request.stall = 100;
    const RunResult& result = solve(descend);
    EXPECT_EQ(result.stop_reason, StopReason::stall);
    EXPECT_EQ(result.steps, result.statistics.curve().back().step + 100);
}

TEST_F(Searching, ACutoffUndoesAMoveInPlaceOrNot) {
    request.start = {"best.txt", "at: 3 4 5"};
    solve([](jm::Search& search) {
        EXPECT_EQ(search.construct(0).cost, 0);
        search.reserve(3);
        search.copy(0, 2);
        for (const jm::Slot target : {0, 1}) {
            jm::Call call(nudge, 0, target);
            call.cutoff = 0.5;
            const jm::Outcome outcome = search.apply(call);
            EXPECT_TRUE(outcome.abandoned);
            EXPECT_EQ(outcome.cost, 0);
            EXPECT_TRUE(search.equal(target, 2));
        }
    });
}

TEST_F(Searching, ACrossoverMayWriteOverItsMate) {
    request.files = {{"one.pegs", "pegs: 9"}};
    solve([](jm::Search& search) {
        search.construct(0);
        search.apply({settle, 0, 1});
        jm::Call call(mix, 0, 1);
        call.mate = 1;
        EXPECT_EQ(search.apply(call).cost, 8);
        EXPECT_EQ(search.inspect(0).cost, 9);
    });
}

TEST_F(Searching, InfeasibleSolutionsArePricedAndAreNoResult) {
    request.assignments = {"flaw=infeasible"};
    const RunResult& result = solve([](jm::Search& search) {
        EXPECT_EQ(search.construct(0).cost, 12 + 2e6);
        jm::Call call(settle, 0, 0);
        call.violation_price = 10;
        EXPECT_EQ(search.apply(call).cost, 11 + 20);
    });
    EXPECT_TRUE(result.solutions.empty());
    EXPECT_EQ(result.nearest_miss->violation, 2);
}

TEST_F(Searching, ADomainsMisconductIsNamed) {
    for (const auto& [flaw, words] : {std::pair{"nan", "an objective of nan"},
                                      {"throws", "a peg snapped"},
                                      {"lies", "which recomputes to"}}) {
        request.assignments = {std::string("flaw=") + flaw};
        EXPECT_THROW_WITH(solve(descend), Fault, words);
        EXPECT_THROW_WITH(solve(descend), Fault, "domain 'pegs'");
    }
}

TEST_F(Searching, AFailedComparisonIsAFaultAndNoInequality) {
    request.assignments = {"flaw=throws"};
    const auto compare = [](jm::Search& search) {
        search.construct(0);
        search.construct(1);
        search.equal(0, 1);
    };
    EXPECT_THROW_WITH(solve(compare), Fault, "a peg snapped");
}

TEST_F(Searching, AChildMustBeDeclared) {
    request.solver = "several";
    request.assignments = {"objectives=2"};
    const auto adopt = [](jm::Search& search) {
        const std::array weights{0.5, 0.5};
        jm::Children(search).run("plain", jm::weighted_sum(weights.data()), 1, JM_NO_SLOT, 0);
    };
    EXPECT_THROW_WITH(solve(adopt), Fault, "'plain', which is not among");
}

TEST_F(Searching, ASolversMisconductIsNamed) {
    jm::Call with_nan(nudge, 0, 0);
    with_nan.depth = std::numeric_limits<double>::quiet_NaN();
    jm::Call unsized(nudge, 0, 0);
    unsized.size = 0;
    for (const auto& [call, words] : {std::pair{jm::Call(3, 0, 0), "heuristic 3 and there are 3"},
                                      {jm::Call(nudge, 1, 0), "slot 1, which holds no solution"},
                                      {jm::Call(nudge, 0, 2), "slot 2 and has 2"},
                                      {with_nan, "NaN"},
                                      {unsized, "`size` is not set"}}) {
        const Script script = [&](jm::Search& search) {
            search.construct(0);
            search.apply(call);
        };
        EXPECT_THROW_WITH(solve(script), Fault, words);
    }
}

TEST_F(Searching, SettingsGoToTheirOwnerOrAreRefused) {
    for (const auto& [assignment, words] : {std::pair{"maximise=true", "ambiguous"},
                                            {"objectivs=2", "'objectives'"},
                                            {"objectives=3", "from 1 to 2"},
                                            {"objectives=1.5", "'1.5'"},
                                            {"objectives=nan", "'nan'"},
                                            {"flaw=many", "'many'"},
                                            {"flaw", "KEY=VALUE"}}) {
        request.assignments = {assignment};
        EXPECT_THROW_WITH(prepare({}), BadInput, words);
    }
    request.assignments = {"solver.maximise=true", "FLAW=None"};
    prepare({});
    EXPECT_FALSE(prepared->instance->objectives()[0].maximised);
    EXPECT_TRUE(prepared->named->choice().settings.entries()[0].given);
}

TEST_F(Searching, CountersAreThoseOfTheSteps) {
    CollectedSteps collected;
    const RunResult& result = solve(descend, {&collected});
    ASSERT_EQ(collected.steps.size(), 1000);
    for (const std::uint32_t heuristic : {nudge, settle}) {
        HeuristicCounts sum;
        for (const Step& step : collected.steps) {
            if (step.heuristic == heuristic) {
                EXPECT_EQ(step.verdict == JM_ACCEPTED, step.cost_after <= step.cost_before);
                sum.improved += step.cost_after < step.cost_before;
                sum.worsened += step.cost_after > step.cost_before;
                sum.accepted += step.verdict == JM_ACCEPTED;
            }
        }
        const HeuristicCounts& counts = result.statistics.counts()[heuristic];
        EXPECT_EQ(counts.calls, 500);
        EXPECT_EQ(counts.improved, sum.improved);
        EXPECT_EQ(counts.worsened, sum.worsened);
        EXPECT_EQ(counts.accepted, sum.accepted);
    }
}

TEST_F(Searching, AChainSharesItsVerdictAndAJumpStartsAWindow) {
    CollectedSteps collected;
    solve(
        [](jm::Search& search) {
            search.construct(0);
            search.apply({nudge, 0, 1});
            search.apply({settle, 1, 1});
            search.judge(false);
            jm::Call again(nudge, 0, 1);
            again.flags = JM_CALL_REPEAT;
            search.apply(again);
            search.judge(true);
            search.jump("restart", 12);
            search.apply({nudge, 0, 1});
        },
        {&collected});
    std::vector<std::array<std::uint64_t, 4>> rows;
    rows.reserve(collected.steps.size());
    for (const Step& step : collected.steps) {
        rows.push_back({step.window, step.chain, step.decision, step.verdict});
    }
    EXPECT_THAT(rows,
                ElementsAre(ElementsAre(1, 1, 1, JM_REJECTED), ElementsAre(1, 1, 1, JM_REJECTED),
                            ElementsAre(1, 2, 1, JM_ACCEPTED), ElementsAre(2, 3, 2, JM_UNJUDGED)));
    ASSERT_EQ(collected.events.size(), 1);
    EXPECT_EQ(collected.events[0].after_step, 3);
}

TEST_F(Searching, PastTheCapUnbrokenWindowsCoverTheRunAndTheResultIsTheSame) {
    request.budget = BudgetOption::steps(200'000);
    request.files = {{"far.pegs", "pegs: 900 900 900"}};
    const double unrecorded = objective(solve(wander));
    CollectedSteps collected;
    const RunResult& result = solve(wander, {&collected, 10 * Recorder::instalment});
    EXPECT_EQ(objective(result), unrecorded);
    EXPECT_EQ(collected.steps.size(), 10 * Recorder::instalment);

    std::set<int> tenths;
    for (std::size_t i = 1; i < collected.steps.size(); ++i) {
        const Step& before = collected.steps[i - 1];
        const Step& step = collected.steps[i];
        ASSERT_EQ(step.window == before.window, step.number == before.number + 1);
        ASSERT_TRUE(step.window != before.window || step.cost_before == before.cost_after);
        tenths.insert(static_cast<int>(step.progress * 10));
    }
    EXPECT_EQ(tenths.size(), 10);
    EXPECT_EQ(collected.steps.back().window, 10);
}

TEST_F(Searching, ThreadsShareTheBudgetMeetAndRepeat) {
    request.threads = 3;
    request.files = {{"far.pegs", "pegs: 900 900 900"}};
    const Script script = [](jm::Search& search) {
        const jm::Team team(search);
        search.reserve(4);
        search.construct(0);
        while (true) {
            for (int step = 0; step < 20; ++step) {
                search.apply({nudge, 0, 0});
            }
            const std::vector<double> costs = team.gather(std::array{search.inspect(0).cost});
            team.exchange(0, 1);
            for (jm::Slot member = 0; member < 3; ++member) {
                EXPECT_EQ(search.inspect(1 + member).cost, costs[member]);
            }
            search.copy(1 + (std::ranges::min_element(costs) - costs.begin()), 0);
        }
    };
    const double first = objective(solve(script));
    for (int repeat = 0; repeat < 5; ++repeat) {
        const RunResult& result = solve(script);
        EXPECT_EQ(objective(result), first);
        EXPECT_EQ(result.steps, 1000);
    }
}

TEST_F(Searching, AThreadThatFailsLeavesNoneWaiting) {
    request.threads = 2;
    const Script script = [](jm::Search& search) {
        if (jm::Team(search).member() == 1) {
            throw std::runtime_error("gave up");
        }
        jm::Team(search).gather(std::array{1.0});
    };
    EXPECT_THROW_WITH(solve(script), Fault, "gave up");
}

// Every peg between 0 and its hole is efficient, so the front is left + moved = 12.
TEST_F(Searching, ChildrenFillTheArchiveAndNoWindowSpansTwo) {
    request.assignments = {"objectives=2"};
    CollectedSteps collected;
    const RunResult& result = solve(
        [](jm::Search& search) {
            if (!jm::Children(search)) {
                descend(search);
                return;
            }
            for (const double first : {0.9, 0.1}) {
                const std::array weights{first, 1 - first};
                jm::Children(search).run("", jm::weighted_sum(weights.data()), 0.5, JM_NO_SLOT, 0);
                jm::Archive(search).answer(weights.data(), 0);
            }
        },
        {&collected});
    ASSERT_EQ(result.solutions.size(), 13);
    for (std::size_t left = 0; left <= 12; ++left) {
        EXPECT_THAT(prepared->instance->natural(result.solutions[left]->objectives),
                    ElementsAre(left, 12 - left));
    }
    ASSERT_EQ(result.answers.size(), 2);
    EXPECT_EQ(result.answers[0].objectives[0], 0);
    EXPECT_EQ(result.answers[1].objectives[1], 0);
    ASSERT_EQ(collected.steps.size(), 1000);
    for (const Step& step : collected.steps) {
        ASSERT_EQ(step.child, step.number <= 500 ? 1 : 2);
        ASSERT_EQ(step.window, step.child);
    }
}

TEST_F(Searching, ArchiveEntriesLoadByIdAndPoolAcrossThreads) {
    request.solver = "several";
    request.assignments = {"objectives=2"};
    request.threads = 2;
    solve([](jm::Search& search) {
        const jm::Archive archive(search);
        const jm::Team team(search);
        search.construct(0);
        if (team.member() == 0) {
            search.apply({settle, 0, 0});
        }
        team.pool_archives();
        std::array<std::uint64_t, 3> ids{};
        ASSERT_EQ(archive.list(0, ids), 2);
        EXPECT_EQ(archive.load(ids[1], 1).value().objectives[0], 11);
        EXPECT_FALSE(archive.load(ids[1] + 1, 1));
    });
}

TEST_F(Searching, ASolverThatRunsOutOfMemoryKeepsItsBest) {
    const RunResult& result = solve([](jm::Search& search) {
        search.construct(0);
        search.apply({settle, 0, 0});
        throw std::bad_alloc();
    });
    EXPECT_EQ(result.stop_reason, StopReason::memory);
    EXPECT_EQ(objective(result), 11);
}

TEST_F(Searching, TheArchivesOfAllThreadsShareADefaultBound) {
    request.solver = "several";
    request.assignments = {"objectives=2"};
    prepare(descend);
    Context context(*prepared->instance);
    const SolutionPointer solution = context.create();
    context.construct(nullptr, *solution);
    SolutionArchive archive(context, 0, 10'000);
    for (int x = 0; x <= 3'000; ++x) {
        archive.offer(solution->handle, {{1.0 * x, 3'000.0 - x}});
        archive.bound_memory();
    }
    ASSERT_EQ(archive.entries().size(), 1'000);
    EXPECT_EQ(archive.entries().begin()->second->objectives[0], 0);
    EXPECT_EQ(archive.entries().rbegin()->second->objectives[1], 0);
}

}  // namespace
}  // namespace journeyman
