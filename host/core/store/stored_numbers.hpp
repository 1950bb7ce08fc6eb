#pragma once

#include <string_view>
#include <vector>
#include "store/sqlite.hpp"

namespace journeyman {

// Appends those of a JSON list, or of a list of lists. Returns false at the first thing that is no
// finite number. A store can hold millions, which a general parser reads several times slower.
bool read_stored_numbers(std::string_view text, std::vector<double>& numbers);

// The same for a run's, which come in groups of `width`. Throws BadInput if they are damaged.
std::vector<double> stored_numbers(const Database& database, std::int64_t run,
                                   std::string_view text, std::size_t width = 1);

// Throws BadInput that names the run.
[[noreturn]] void refuse_damaged(const Database& database, std::int64_t run,
                                 std::string_view cause);

}  // namespace journeyman
