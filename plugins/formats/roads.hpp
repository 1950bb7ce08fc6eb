// The distances and travel times among places, from any of the files that may hold them.
#pragma once

#include <optional>

#include "formats/matrix_table.hpp"
#include "formats/sheets.hpp"

namespace formats {

// At least one is there. A missing road is infinite.
struct Roads {
    // Also a matrix that does not say what it holds.
    std::optional<MatrixTable> distances;
    std::optional<MatrixTable> times;
};

jm_parameter two_way_parameter();

// From a square table, an array, a table with a row for each pair, or a routing service's JSON.
Roads read_roads(jm::File file, const jm::Settings& settings, jm::Sink warn);

// For the sheets of a workbook. Those that hold both distances and times count as the first.
int fit_of_distances(const Heading& name, jm::File first_rows);
int fit_of_times(const Heading& name, jm::File first_rows);

}  // namespace formats
