#pragma once

#include <cstdint>

#include "common/json.hpp"
#include "store/sqlite.hpp"

namespace journeyman {

// Means over equal parts of a recorded run: its `temperature`, `accepted_rise`, `intensity`,
// `depth` and each heuristic's share of the calls. Null where a part has none.
Json recorded_run(Database& database, std::int64_t run);

}  // namespace journeyman
