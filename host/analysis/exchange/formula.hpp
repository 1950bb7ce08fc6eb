// A number made of a table's columns, such as "1000 * vehicles + distance".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/table.hpp"

namespace journeyman {

// The column with this heading, or else with its key. Empty if there is none.
std::optional<int> column_headed(const Table& table, std::string_view heading);

// The keys of the columns that a formula or a heading may name.
std::vector<std::string> keys_in(std::string_view formula);

// A sum of products of numbers and columns. The table must outlive it.
class Formula {
public:
    Formula(const Table& table, int column);
    // Throws BadInput for a factor that is neither a number nor a column.
    Formula(const Table& table, std::string_view text);

    const std::vector<int>& columns() const { return columns_; }
    bool is_one_column() const;
    bool is_blank(int row) const;
    double value(int row) const;

private:
    struct Term {
        double factor = 1;
        std::vector<int> columns;
    };

    const Table* table_;
    std::vector<Term> terms_;
    std::vector<int> columns_;
};

}  // namespace journeyman
