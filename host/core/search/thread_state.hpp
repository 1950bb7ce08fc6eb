#pragma once

#include <atomic>
#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "common/cancellation.hpp"
#include "search/context.hpp"
#include "search/prepared_run.hpp"
#include "search/recorder.hpp"
#include "search/search_statistics.hpp"
#include "search/solution_archive.hpp"
#include "search/team.hpp"

namespace journeyman {

// What another thread may read while this one searches.
struct ThreadProgress {
    std::atomic<double> progress{0};
    std::atomic<double> best{jm::infinity};  // Minimised; of one objective.
    std::atomic<std::uint64_t> steps{0};
    std::atomic<std::uint64_t> decoded{0};  // Sequences, which count as no steps.
    std::atomic<std::uint64_t> archived{0};
};

// What the threads of a run share besides the prepared run.
struct SharedState {
    SharedState(std::uint32_t threads, CancellationToken token)
        : team(threads), cancellation(std::move(token)) {}

    Team team;
    CancellationToken cancellation;
    std::atomic<bool> stop_all{false};  // One has failed or reached the target.
};

// One thread's state, which its search and that search's children share.
struct alignas(64) ThreadState {
    ThreadState(const PreparedRun& prepared_run, SharedState& shared_state, std::uint32_t index);

    void tick() {
        seconds = stopwatch.read();
        check_budget();
    }
    // Ends the work if its time has come.
    void check_budget() {
        if (seconds >= next_review) [[unlikely]] {
            review();
        }
        if (steps >= step_limit) [[unlikely]] {
            end(steps >= step_budget ? StopReason::budget : StopReason::stall);
        }
    }
    // The share of the whole run's budget that is spent.
    double progress() const {
        return (prepared.budget.timed() ? seconds : static_cast<double>(steps)) * progress_rate;
    }
    // The best solution or the archive has improved.
    void improved();
    void reached(double objective);
    void end(StopReason cause);
    // Marks the last activity and snapshot.
    void conclude();
    // Keeps the first exception, for when control is back from the plugins.
    jm_status fail() noexcept;

    // The strategy of a child search, made on first use.
    const Strategy& child_strategy(std::string_view name);

    const PreparedRun& prepared;
    SharedState& shared;
    std::uint32_t member;
    std::uint64_t step_budget;  // The largest integer under a time budget.

    Stopwatch stopwatch;
    double seconds = 0;
    double search_deadline;  // Of the innermost search under way.
    std::uint64_t steps = 0;
    std::uint64_t work = 0;
    std::uint64_t chain = 1;
    std::uint64_t chain_length = 0;
    std::uint64_t decision = 0;
    std::uint32_t children = 0;
    bool done = false;
    StopReason stop_reason = StopReason::solver;
    std::exception_ptr failure;

    Context context;
    SolutionPointer start;
    SolutionPointer best;
    const Solution* best_so_far = nullptr;  // While the search holds it.
    // Held while the best solution, the archive or the statistics' lists change; see Run::salvage.
    std::timed_mutex results_mutex;
    std::optional<SolutionArchive> archive;
    SolutionArchive::Id pooled_until = 0;
    std::map<std::vector<double>, SolutionPointer> answers;  // By weights.
    SearchStatistics statistics;
    std::optional<Recorder> recorder;
    ThreadProgress published;

private:
    static constexpr int activity_marks = 20;

    jm_domain_host domain_host();
    void review();
    void take_snapshot();

    double progress_rate;
    double next_review = 0;
    double next_activity = 1.0 / activity_marks;  // Both are shares of the budget.
    double next_snapshot = 1.0 / 64;
    double stall_deadline = jm::infinity;
    std::uint64_t step_limit;  // The budget, or the step at which the search has stalled.
    std::map<std::string, std::unique_ptr<Strategy>, std::less<>> child_strategies;
};

}  // namespace journeyman
