#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "search/run.hpp"
#include "store/step_writer.hpp"

namespace journeyman {

// Why a run counts as failed though it has results: they are not those that its budget gives.
std::optional<std::string> error_of(const RunResult& result);

// One run's rows. The run stands as unfinished from the start, so a killed process leaves it so.
class RunWriter {
public:
    // Steps are recorded where there is a `record_cap`.
    RunWriter(Database& database, const PreparedRun& prepared, const std::vector<std::string>& tags,
              std::optional<std::uint64_t> record_cap);

    std::int64_t id() const { return id_; }

    // Searches, and marks the run as failed if that throws.
    RunResult& execute(Run& run);
    // An interrupted run keeps its results and stays unfinished.
    void save(const RunResult& result);
    // Any thread may ask.
    std::size_t solutions_written() const { return solutions_written_; }

private:
    void insert_heuristics();
    void insert_solutions(const RunResult& result);
    void insert_statistics(const SearchStatistics& statistics);
    void insert_history(const SearchStatistics& statistics);
    void mark_failed(const std::string& cause) noexcept;

    Database& database_;
    const PreparedRun& prepared_;
    std::int64_t id_ = 0;
    std::uint64_t record_cap_;
    std::atomic<std::size_t> solutions_written_{0};
    std::optional<StepWriter> steps_;
};

}  // namespace journeyman
