// The steps from gathered runs to a finished comparison, in their order.
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "comparison/comparison.hpp"
#include "comparison/stored_runs.hpp"

namespace journeyman {

// What a plan says of a problem's fronts, as the JSON in `stage_problems`. Each may be empty.
struct FrontReference {
    std::string known_front;
    std::string reference;
    std::string scale;
};

// Gives each run the hypervolume of its front as its value. `signs` are -1 for the maximised
// objectives. Returns what the user should know, if anything.
std::string measure_fronts(Database& database, ComparedProblem& problem,
                           const std::vector<double>& signs, const FrontReference& front_reference);

// Fills in the samples' statistics and ranks, and `best` unless it is known.
void summarise(ComparedProblem& problem);

// Standings and tests for these problems.
ProblemGroup rank_group(const Comparison& comparison, std::string family,
                        std::vector<std::size_t> problems);

// Tests the pairs of the group's standings, all but by Tukey's test.
std::vector<SolverPair> test_pairs(const Comparison& comparison, const ProblemGroup& group);

inline std::string family_of(const ComparedProblem& problem) {
    return problem.family.empty() ? "(none)" : problem.family;
}

inline bool is_unbounded(statistics::Bounds bounds) {
    return bounds.low == 0 && std::isinf(bounds.high);
}

// The families in which the solver and the baseline both reach the target at their smallest budget.
// None if all are such.
std::vector<std::string> families_left_out(const Comparison& comparison, std::size_t solver);

// Fills in `speedups` and `budgets`. For all problems, it needs those of the families.
void add_speedups(const Comparison& comparison, ProblemGroup& group);

Verdict verdict_of(const Comparison& comparison);

void add_warnings(Database& database, const StoredRuns& runs, Comparison& comparison);

// The mean of the values that exist.
double mean_of_known(std::vector<double> values);

}  // namespace journeyman
