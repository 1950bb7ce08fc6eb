#pragma once

#include <string>
#include <vector>

#include "comparison/tables.hpp"

namespace journeyman {

// Takes a table cell by cell, each row with the same headings. Numbers are formatted at the end,
// so that a column's are alike, and a column with nothing in it is left out.
class TableBuilder {
public:
    enum class Style { text, whole, nonzero, two_decimals, value, percent, chance };

    void begin_row() { next_ = 0; }
    void text(const std::string& heading, const std::string& text);
    void number(const std::string& heading, Style style, double number, bool best = false);

    ResultTable finish(std::string caption) const;

private:
    struct Column {
        ResultTable::Column shown;
        Style style;
        std::vector<double> numbers;
    };

    Column& next_column(const std::string& heading, Style style);

    std::vector<Column> columns_;
    std::size_t next_ = 0;
};

}  // namespace journeyman
