// The library as a program other than `journeyman` calls it.
#include <gmock/gmock.h>

#include <csignal>
#include <future>

#include "harness.hpp"
#include "library/compare.hpp"
#include "library/evaluate.hpp"
#include "library/experiment.hpp"
#include "library/generate.hpp"
#include "library/solve.hpp"
#include "library/train.hpp"

namespace journeyman {
namespace {

class Library : public testing::Test {
protected:
    static Registry installation() { return Registry::load(support::build_path("")); }

    RunOptions tour(std::uint64_t seed, std::uint64_t steps) const {
        RunOptions options;
        options.files = {generate(registry, {"tsp", 60})};
        options.solver = "simple";
        options.seed = seed;
        options.budget = BudgetOption::steps(steps);
        return options;
    }

    const Registry registry = installation();
    support::Folder folder;
};

TEST_F(Library, AResultOutlivesItsRegistryAndAgreesWithEvaluate) {
    const RunOptions options = tour(1, 200);
    SolveResult result = solve(installation(), tour(2, 10));
    result = solve(installation(), options);
    ASSERT_EQ(result.size(), 1);
    EXPECT_EQ(Json::parse(result.json())["steps"], 200);
    const std::string format = registry.domain("tsp").own_format();
    const Evaluation checked =
        evaluate(registry, {options.files, {"best." + format, result.file(0, format)}},
                 [](const std::string& warning) { ADD_FAILURE() << warning; });
    EXPECT_EQ(checked.objectives, result.objectives(0));
    EXPECT_THAT(checked.violations, testing::IsEmpty());
}

TEST_F(Library, SearchesAtOnceGiveWhatEachGivesAlone) {
    const std::string database = folder.path("runs.db");
    const auto found = [&](std::uint64_t seed, const std::string& store) {
        return Json::parse(solve(registry, tour(seed, 500), {}, store).json())["solutions"];
    };
    std::vector<std::future<Json>> searches;
    for (const std::uint64_t seed : {1, 2, 3}) {
        searches.push_back(std::async(std::launch::async, found, seed, database));
    }
    for (std::uint64_t seed = 1; std::future<Json>& search : searches) {
        EXPECT_EQ(search.get(), found(seed++, ""));
    }
    EXPECT_EQ(compare(database).at(0).problems.at(0).samples.at(0).runs.size(), 3);
}

TEST_F(Library, CancellingOneSearchLeavesAnotherRunning) {
    Control<RunStatus> first;
    Control<RunStatus> second;
    std::atomic<bool> first_has_ended = false;
    first.progress = [&](const RunStatus& status) {
        if (status.best) {
            first.cancellation.cancel();
        }
    };
    // The second is cancelled only once it has made further steps after the first's end.
    second.progress = [&, steps_then =
                              std::optional<std::uint64_t>()](const RunStatus& status) mutable {
        if (steps_then && status.steps > *steps_then) {
            second.cancellation.cancel();
        } else if (first_has_ended) {
            steps_then = status.steps;
        }
    };
    auto other =
        std::async(std::launch::async, [&] { return solve(registry, tour(2, max_steps), second); });
    const SolveResult cancelled = solve(registry, tour(1, max_steps), first);
    first_has_ended = true;
    EXPECT_EQ(cancelled.details().stop_reason, StopReason::interrupt);
    EXPECT_EQ(cancelled.size(), 1);
    EXPECT_EQ(other.get().size(), 1);
    EXPECT_TRUE(second.cancellation.cancelled());
    EXPECT_EQ(solve(registry, tour(1, 10)).details().stop_reason, StopReason::budget);
}

TEST_F(Library, OptionsOutOfRangeAreRefused) {
    const auto solve_with = [&](void (*change)(RunOptions&)) {
        RunOptions options = tour(1, 10);
        change(options);
        solve(registry, options);
    };
    EXPECT_THROW_WITH(solve_with([](RunOptions& o) { o.threads = 0; }), BadInput, "threads");
    EXPECT_THROW_WITH(solve_with([](RunOptions& o) { o.files.clear(); }), BadInput, "instance");
    EXPECT_THROW_WITH(solve_with([](RunOptions& o) { o.budget->base = -1; }), BadInput, "budget");
    EXPECT_THROW_WITH(solve_with([](RunOptions& o) { o.tags = {"a"}; }), BadInput, "database");
}

TEST_F(Library, AnExperimentAndItsReportPrintNothingAndCatchNoSignal) {
    generate(registry, {"tsp", 20, 1, {}, folder.path("a.tsp")});
    const std::string plan = folder.write("plan.toml", R"(
steps = 50
seeds = 2
instances = [{ files = "a.tsp" }]
solvers = [{ solver = "simple" }]
)");
    const std::string database = folder.path("runs.db");
    const auto usual = std::signal(SIGINT, SIG_DFL);
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const ExperimentResult result =
        experiment(registry, read_file(plan), {.database = database, .jobs = 2});
    const std::vector<std::string> headlines = report(registry, {database, folder.path("r.html")});
    EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
    EXPECT_EQ(std::signal(SIGINT, usual), SIG_DFL);
    EXPECT_EQ(result.stages.at(0).finished, 2);
    ASSERT_EQ(headlines.size(), 1);
    EXPECT_THAT(support::read_file(folder.path("r.html")), testing::HasSubstr("a.tsp"));

    const Control<TimeEstimate::State> control;
    control.cancellation.cancel();
    EXPECT_TRUE(
        experiment(registry, read_file(plan), {folder.path("other.db")}, control).interrupted);
}

using LibraryTraining = HostTest;

TEST_F(LibraryTraining, ACancelledLearnerIsToldToStopAndItsModelIsKept) {
    std::vector<std::string> warnings;
    const Control<TrainingStatus> control{
        .warn = [&](const std::string& warning) { warnings.push_back(warning); }};
    script_training([&](jm::Training& training) {
        EXPECT_FALSE(training.should_stop());
        control.cancellation.cancel();
        EXPECT_TRUE(training.should_stop());
        training.warn("cut short");
        training.save_model("so far");
    });
    TrainingOptions options;
    options.learner = "builder";
    options.out = folder.path("model");
    EXPECT_TRUE(train(registry, options, {}, control).saved);
    EXPECT_EQ(support::read_file(options.out), "so far");
    EXPECT_THAT(warnings, testing::ElementsAre("cut short"));
}

}  // namespace
}  // namespace journeyman
