// The rows, cells and numbers of a front's table.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace journeyman {

using Cells = std::vector<std::string>;

// Removes the first line from the text, with those that a quoted cell runs on into.
std::string_view take_record(std::string_view& text);
// A space stands for any run of spaces and tabs. Blank cells at the end are dropped.
Cells split_cells(std::string_view record, char separator, bool* quote_is_open = nullptr);

// A single comma or point is taken for the decimal mark.
std::optional<double> number_in(std::string_view cell);
std::size_t count_numbers(const Cells& cells);

// Whether a number's one mark might part thousands, as in 21,282.
bool might_group(std::string_view cell, char mark);

// A number, perhaps with a currency or a unit: 7, $1200 or 5 km.
struct Quantity {
    double value;
    std::string number;  // As it is written.
    std::string unit;
};
std::optional<Quantity> quantity_in(std::string_view cell);
// Whether it measures something in a way that is not read, such as 1:30, (500) or CHF 12.
bool resembles_quantity(std::string_view cell);

}  // namespace journeyman
