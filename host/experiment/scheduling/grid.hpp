#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "scheduling/jobs.hpp"
#include "workers/worker_pool.hpp"

namespace journeyman {

using Warn = std::function<void(const std::string&)>;

// A stage's instances by its solvers, with every pair checked by the plugins themselves.
struct Grid {
    struct Problem {
        const PlannedInstance* planned = nullptr;
        std::string label;  // Within a file of many.
        std::string name;
        std::string problem_hash;
        std::optional<double> best_known;
    };
    // One solver on one instance, with one budget.
    struct Cell {
        std::size_t problem = 0;
        std::size_t solver = 0;
        bool awaits_model = false;
        RunEstimate estimate;
        std::size_t budget = 0;  // 0 for the largest, and then the further ones.
    };

    CheckJob job(const Cell& cell) const;
    // Its solver's number in the store, where each further budget repeats the solvers.
    std::size_t column(const Cell& cell) const {
        return cell.solver + cell.budget * stage->solvers.size();
    }
    // Empty unless the runs are too few to show any solver significantly ahead.
    std::string too_few_runs() const;
    // Such as "'adaphh' on S1".
    std::string describe(const Cell& cell) const;

    const PlannedStage* stage = nullptr;
    std::vector<Problem> problems;
    std::vector<Cell> cells;  // By problem, then by solver.
};

struct Checking {
    WorkerPool& pool;
    const std::string& folder;
    const std::set<std::string>& awaited_models;
    Database& sources;  // Takes the instances' files and the models' metadata.
    Warn warn;
    std::function<void(double share_done)> progress;
};

// Throws BadInput or Fault, with the plan's line, for the first run that could not start.
Grid check_stage(const PlannedStage& stage, const Checking& checking);

// The seeds that the options ask for.
const std::vector<std::uint64_t>& seeds_of(const PlannedOptions& options);

}  // namespace journeyman
