// A square table of distances or times, from row to column.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "journeyman/base.hpp"

namespace formats {

struct MatrixTable {
    int size = 0;
    std::vector<std::string> labels;  // Empty, or one for each row and its column.
    std::vector<double> weights;      // Row-major, with a diagonal of zeros.
    std::string unit;                 // Empty unless the corner above the labels names one.

    // The row of each of `count` places, if the labels only number them from 0 or from 1.
    std::optional<std::vector<int>> numbered_rows(int count) const;
};

// Whether its first rows begin with its headings, even ones such as X and Y. Never throws.
bool has_matrix_labels(jm::File file);

// Whether it is in NumPy's format, as arrays from memory are. Never throws.
bool is_array(jm::File file);

// An array has no labels. In text, they may stand above the columns, left of the rows, or both and
// then in different orders.
MatrixTable read_matrix_table(jm::File file);

}  // namespace formats
