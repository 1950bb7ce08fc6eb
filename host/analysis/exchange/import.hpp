// Other programs' results, brought into the store.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "exchange/problems.hpp"
#include "fronts/columns.hpp"

namespace journeyman {

struct ImportRequest {
    std::vector<std::string> tables;
    std::string database;
    ProblemOptions problems;
    std::vector<std::string> columns;  // These two as for `read_imported_rows`.
    std::string solver;
    std::vector<std::string> tags;
    ColumnChoice front_columns;
    // Those of `tables` whose paths start from the working folder, and not from their own.
    std::set<std::string> relocated{};
};

struct ImportSummary {
    std::size_t added = 0;
    std::size_t known = 0;
    // Among those added.
    std::size_t verified = 0;
    std::size_t infeasible = 0;
    std::size_t failed = 0;

    std::vector<std::string> unused_columns;
    std::set<std::vector<std::string>> front_columns;  // Each list that was taken as objectives.
    std::vector<std::string> warnings;
};

// Checks every row before it writes any, and writes all or none.
ImportSummary import_runs(const Registry& registry, const ImportRequest& request);

}  // namespace journeyman
