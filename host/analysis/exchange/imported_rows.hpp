// What a table says of other programs' runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace journeyman {

enum class Status { finished, infeasible, failed, unfinished };

// One row. A text that it does not give is empty.
struct ImportedRow {
    std::size_t line = 0;
    std::string instance;
    std::string solver;
    std::string domain;
    std::optional<std::int64_t> seed;
    std::optional<double> seconds;

    Status status = Status::finished;
    std::string error;
    // A finished run has at least one of these three.
    std::optional<double> value;
    std::string solution;
    std::string front;

    // From an exported table.
    std::string problem_hash;
    std::string identity;
};

struct ImportedTable {
    std::vector<ImportedRow> imported_rows;
    std::vector<std::string> unused_columns;
};

// Each of `columns` is ROLE=HEADING or, for a number, ROLE=FORMULA. A `solver` that is not empty
// names the table's one solver.
ImportedTable read_imported_rows(const std::string& path, const std::vector<std::string>& columns,
                                 const std::string& solver);

}  // namespace journeyman
