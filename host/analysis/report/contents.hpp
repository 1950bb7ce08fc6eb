#pragma once

#include <vector>

#include "comparison/comparison.hpp"
#include "loader/registry.hpp"

namespace journeyman {

// All that the report's page shows: the `comparisons` as JSON with what their figures need, and
// the `models` by hash. Tables are whole. Details of families and instances fill the room that the
// tables leave, so the size hardly grows with the runs.
Json report_contents(Database& database, const Registry& registry,
                     const std::vector<Comparison>& comparisons);

}  // namespace journeyman
