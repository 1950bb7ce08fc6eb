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
        double number = no_value;  // At full precision.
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

ResultTable speedups_table(const Comparison& comparison);

struct TableChoice {
    bool instances = false;  // Adds the results on each instance.
    std::string only{};      // The name of the one table that is wanted.
};

// None is empty. Throws BadInput for an unknown name.
std::vector<ResultTable> result_tables(const Comparison& comparison, const TableChoice& choice);

}  // namespace journeyman
