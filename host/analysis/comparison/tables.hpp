// A comparison as tables for people, before any markup.
#pragma once

#include <string>
#include <vector>

#include "comparison/comparison.hpp"

namespace journeyman {

struct ResultTable {
    struct Cell {
        std::string text;
        bool best = false;
    };
    struct Column {
        std::string heading;
        bool numeric = false;
        std::vector<Cell> cells;
    };

    std::size_t rows() const { return columns.empty() ? 0 : columns.front().cells.size(); }

    std::string caption;
    std::vector<Column> columns;
};

// The first `most` of the overall standings.
ResultTable standings_table(const Comparison& comparison, std::size_t most);

// The standings and the pairs, overall and by family, and if asked the instances. None is empty.
std::vector<ResultTable> result_tables(const Comparison& comparison, bool instances);

}  // namespace journeyman
