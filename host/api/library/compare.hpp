#pragma once

#include <optional>
#include <string>
#include <vector>

#include "comparison/tables.hpp"
#include "loader/registry.hpp"

namespace journeyman {

// Reads one state of the database, even while an experiment writes to it. Empty if no such run has
// ended. comparison/writing.hpp turns the result into text and tables.
std::vector<Comparison> compare(const std::string& database, const ComparisonFilter& filter = {});

// The same, which refuses to find none, and writes the tables to `out` unless that is empty. The
// domains under `prefix` tell what must not be overwritten.
std::vector<Comparison> compare_and_save(const std::string& prefix, const std::string& database,
                                         const ComparisonFilter& filter, const std::string& out,
                                         const TableChoice& tables);

std::vector<std::string> warnings_of(const std::vector<Comparison>& comparisons);

struct ReportOptions {
    std::string database;
    std::string out;  // An HTML file.
    ComparisonFilter filter{};
    std::optional<std::string> title{};
};

// Writes the report, and returns the headline of each comparison in it.
std::vector<std::string> report(const Registry& registry, const ReportOptions& options);

}  // namespace journeyman
