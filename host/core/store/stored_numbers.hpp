#pragma once

#include <string_view>
#include <vector>

namespace journeyman {

// Appends those of a JSON list, or of a list of lists. Returns false at the first thing that is no
// finite number. A store can hold millions, which a general parser reads several times slower.
bool read_stored_numbers(std::string_view text, std::vector<double>& numbers);

}  // namespace journeyman
