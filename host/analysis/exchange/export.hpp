// Stored runs in forms that other programs read.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "store/exchange_queries.hpp"

namespace journeyman {

// These take the runs that `choose_for_export` has chosen.

// `table` is one of `exportable_tables()`. The runs' fronts go to a folder beside the file. Returns
// the number of rows.
std::uint64_t export_csv(Database& database, const std::string& table, const std::string& path);

// Writes IOHprofiler's format into a new or empty folder. Only finished searches of one
// objective have a place in it; returns their number.
std::uint64_t export_ioh(Database& database, const std::string& folder);

}  // namespace journeyman
