// Turns what a row states into results, which the domain checks wherever there are solutions.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "exchange/imported_rows.hpp"
#include "exchange/problems.hpp"
#include "fronts/columns.hpp"

namespace journeyman {

struct ImportedSolution {
    std::vector<double> objectives;        // In their natural sign.
    std::optional<std::string> content{};  // In the domain's own format.
};

struct ImportedResult {
    // Feasible and not dominated, in the order of their objectives.
    std::vector<ImportedSolution> solutions;
    std::vector<std::string> columns;  // Of a front's file, its objectives.
    bool verified = false;
    // Of those solutions that the domain found infeasible.
    std::size_t rejected = 0;
    std::string first_violation;
    std::optional<double> least_violation;
};

// One result, or one for each front of a file that holds several. Throws BadInput for a claimed
// value that the domain does not confirm.
std::vector<ImportedResult> verify_row(const ImportedRow& imported_row,
                                       const std::filesystem::path& folder, NamedProblem& problem,
                                       ProblemFinder& finder, const ColumnChoice& columns);

// 1 for each objective that is minimised, and -1 for the others.
std::vector<double> signs_of(const NamedProblem& problem);

}  // namespace journeyman
