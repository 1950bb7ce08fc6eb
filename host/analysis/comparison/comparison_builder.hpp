#pragma once

#include <map>
#include <string>
#include <vector>

#include "comparison/steps.hpp"

namespace journeyman {

// A comparison whose runs are being gathered. Problems and solvers keep the order in which they
// are added, and those that get no run are left out.
class ComparisonBuilder {
public:
    // These two return the keys that `add_run` takes. A solver that is added again keeps its key.
    std::size_t add_problem(ComparedProblem problem, FrontReference front_reference = {});
    std::size_t add_solver(const std::string& name, bool imported = false);
    // A null run is a missing one.
    void add_run(std::size_t problem, std::size_t solver, const StoredRun* run);
    // Adds the run wherever its problem is.
    void add_by_hash(const StoredRun& run, const std::string& solver);

    bool has_problem(const std::string& hash) const { return rows_by_hash_.contains(hash); }
    bool has_results() const { return has_results_; }

    bool has_solver(const std::string& name) const;
    // It counts if that solver gets a run.
    void set_control(std::string name) { control_ = std::move(name); }

    // Fills a comparison that has only its names.
    Comparison finish(Database& database, const StoredRuns& runs, Comparison comparison);

private:
    struct Row {
        ComparedProblem problem;
        FrontReference front_reference;
        std::map<std::size_t, Sample> samples;
    };

    std::vector<Row> rows_;
    std::map<std::string, std::vector<std::size_t>> rows_by_hash_;
    std::vector<ComparedSolver> solvers_;
    std::map<std::pair<std::string, bool>, std::size_t> solver_keys_;
    std::string control_;
    bool has_results_ = false;
};

}  // namespace journeyman
