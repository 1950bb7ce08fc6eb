#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "search/thread_state.hpp"

namespace journeyman {

struct PreferenceAnswer {
    std::vector<double> weights;
    Objectives objectives{};
};

// Lives no longer than its run.
struct RunResult {
    // Verified and feasible: the best solution, or the front in order of its objectives. Use each
    // through its `owner`.
    std::vector<SolutionPointer> solutions;
    std::vector<PreferenceAnswer> answers;
    // Where there are no solutions and one objective, the one of least violation, if any.
    SolutionPointer nearest_miss;
    StopReason stop_reason = StopReason::solver;
    double seconds = 0;
    std::uint64_t steps = 0;
    std::uint64_t recorded_steps = 0;
    SearchStatistics statistics{0};
};

inline constexpr std::uint64_t default_record_cap = 1'000'000;

struct Recording {
    StepSink* sink = nullptr;
    std::uint64_t cap = default_record_cap;
};

// A snapshot of a run under way.
struct RunStatus {
    double progress = 0;
    std::uint64_t steps = 0;
    std::uint64_t archived = 0;
    std::optional<double> best;  // In its natural sign.
    std::uint64_t decoded = 0;
};

// Executes a prepared run, on as many threads as it asks for.
class Run {
public:
    // Opens the contexts and reads the starting solution, which may throw BadInput.
    explicit Run(const PreparedRun& prepared, CancellationToken cancellation = {});

    const PreparedRun& prepared() const { return prepared_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    // Searches, once.
    RunResult& execute(const Recording& recording = {});
    // For a HangGuard's rescue, while a plugin keeps `execute` from returning: what has been found.
    RunResult& salvage();
    // Any thread may ask.
    RunStatus status() const;

private:
    void read_start(ThreadState& thread);
    void search(ThreadState& thread) noexcept;
    RunResult& collect();
    void collect_best();
    void collect_front();
    void collect_answers();

    const PreparedRun& prepared_;
    SharedState shared_;
    std::vector<std::unique_ptr<ThreadState>> threads_;
    std::vector<std::string> warnings_;
    std::unique_ptr<char[]> reserve_;
    RunResult result_;
};

}  // namespace journeyman
