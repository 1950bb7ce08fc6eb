// Columns of loads, lengths and money, whose cells may have their unit: 1200 kg, $1,200, 0.40/km.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/columns.hpp"

namespace routing {

inline constexpr std::string_view no_limit_words =
    "-|n/a|nan|none|inf|unlimited|no limit|any|\u221E";

struct Amounts {
    std::vector<std::optional<double>> values;  // One per row, and not negative.
    std::string unit;                           // Of the cells, or else of the column. No currency.
};

// A cell has no value if it is blank or one of the words in `blanks`, separated by '|'.
Amounts read_amounts(const formats::Columns& columns, int column, std::string_view blanks = "");

// Whether both are given, and are not two spellings of one unit.
bool units_differ(std::string_view a, std::string_view b);

// Whether the cell holds nothing, or a placeholder such as n/a.
bool says_nothing(std::string_view cell);

}  // namespace routing
