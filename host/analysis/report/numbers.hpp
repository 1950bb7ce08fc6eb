// Numbers on their way from the store to the page.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/json.hpp"

namespace journeyman {

// Those of a JSON list, or of a list of lists, up to the first thing that is no finite number.
std::vector<double> numbers_in(std::string_view text);

// With this many significant digits, which keeps the page small. Null unless finite.
Json rounded(double number, int digits);
Json rounded(std::span<const double> numbers, int digits);

}  // namespace journeyman
