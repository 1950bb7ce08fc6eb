// A square table of distances or times, from row to column.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/spreadsheet_numbers.hpp"
#include "formats/units.hpp"
#include "geometry/metric.hpp"
#include "journeyman/base.hpp"

namespace formats {

// Where a routing service has put a stop on a road: a longitude and a latitude.
struct Waypoint {
    geometry::Point place;
    double moved = 0;  // The metres from the stop to there.
};

struct MatrixTable {
    int size = 0;
    std::vector<std::string> labels;  // Empty, or one for each row and its column.
    std::vector<double> weights;      // Row-major, with a diagonal of zeros. No road is infinite.
    std::string unit;                 // Empty unless the file names one.
    std::string file_name;
    bool from_service = false;          // Then the unit was not the user's choice.
    std::vector<Waypoint> waypoints{};  // One for each row, if the file says.

    // The row of each of `count` places, if the labels only number them from 0 or from 1.
    std::optional<std::vector<int>> numbered_rows(int count) const;
};

// Whether its first rows begin with its headings, even ones such as X and Y. Never throws.
bool has_matrix_labels(jm::File file);

// Whether it has a row with as many numbers as a matrix of its length would. Never throws.
bool begins_with_numbers(jm::File file);
// The unit that the corner above the labels names, or all zeros. Never throws.
Unit corner_unit(jm::File file);

struct MatrixCell {
    double weight = 0;
    std::string complaint{};  // Empty if it was read.
};
// A number, a word for no road, a length or a duration. The last two are converted to `unit`, or
// set it if it is empty.
MatrixCell read_matrix_cell(std::string_view cell, const SpreadsheetNumbers& numbers,
                            std::string& unit);

// Whether it is in NumPy's format, as arrays from memory are. Never throws.
bool is_array(jm::File file);

// An array has no labels. In text, they may stand above the columns, left of the rows, or both and
// then in different orders.
MatrixTable read_matrix_table(jm::File file);

}  // namespace formats
