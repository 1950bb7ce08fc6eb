// Numbers on their way from the store to the page.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "common/json.hpp"

namespace journeyman {

// With this many significant digits, which keeps the page small. Null unless finite.
Json rounded(double number, int digits);
Json rounded(std::span<const double> numbers, int digits);

}  // namespace journeyman
