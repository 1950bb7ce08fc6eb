#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "library/control.hpp"
#include "store/run_writer.hpp"

namespace journeyman {

// Keeps alive all that it refers to. Copies share it, and are for one thread at a time.
class SolveResult {
public:
    const PreparedRun& prepared() const { return *prepared_; }
    // The stop reason, the statistics and the solutions themselves.
    RunResult& details() const { return *details_; }

    // The number of feasible solutions: one at most, or the points of the front.
    std::size_t size() const { return details_->solutions.size(); }
    // In their natural sign.
    std::vector<double> objectives(std::size_t solution) const;
    // A solution file in one of the domain's formats.
    std::string file(std::size_t solution, std::string_view format) const;
    // The object that `solve --json` prints.
    std::string json() const;

private:
    friend class Solve;
    SolveResult(std::shared_ptr<const PreparedRun> prepared, std::shared_ptr<RunResult> details)
        : prepared_(std::move(prepared)), details_(std::move(details)) {}

    std::shared_ptr<const PreparedRun> prepared_;
    std::shared_ptr<RunResult> details_;
};

// Searches, and stores the run in the database at that path if there is one. A cancelled search
// returns the best so far.
SolveResult solve(const Registry& registry, RunOptions options,
                  const Control<RunStatus>& control = {}, const std::string& database = "");

// The steps of `solve`, for a caller that acts between them.

std::shared_ptr<const PreparedRun> prepare_run(CheckedRun checked);

// The most steps to record, or nothing for no recording.
std::optional<std::uint64_t> record_cap_of(const RunOptions& options);

class Solve {
public:
    // Reads the starting solution, which may throw BadInput.
    explicit Solve(std::shared_ptr<const PreparedRun> prepared, Control<RunStatus> control = {});

    // Adds the run as unfinished. The database must outlive this.
    RunWriter& store_in(Database& database);

    // Ends the storing, so that the database can be closed.
    void close_store() { writer_.reset(); }

    // Once only.
    SolveResult search();
    // While a plugin keeps `search` from returning: what has been found.
    SolveResult salvage();
    // Completes the stored run, if there is one.
    void save(const SolveResult& result);

    const Run& run() const { return state_->run; }

private:
    struct State {
        State(std::shared_ptr<const PreparedRun> ready, CancellationToken cancellation)
            : prepared(std::move(ready)), run(*prepared, std::move(cancellation)) {}

        std::shared_ptr<const PreparedRun> prepared;
        Run run;
    };

    SolveResult share(RunResult& result) const { return {state_->prepared, {state_, &result}}; }

    Control<RunStatus> control_;
    std::shared_ptr<State> state_;
    std::optional<RunWriter> writer_;
    std::jthread reporter_;
};

}  // namespace journeyman
