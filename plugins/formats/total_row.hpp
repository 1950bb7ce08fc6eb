#pragma once

#include <string>
#include <vector>

#include "formats/table.hpp"
#include "geometry/metric.hpp"

namespace formats {

// Throws for this column if a table of places ends with a spreadsheet's row of sums. There may be
// no labels, or no places.
void refuse_total_row(const Table& table, const std::vector<std::string>& labels,
                      const std::vector<geometry::Point>& places, int column);

}  // namespace formats
