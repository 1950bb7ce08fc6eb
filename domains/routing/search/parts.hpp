#pragma once

#include <cstdint>

#include "routing/search/workspace.hpp"

namespace routing {

// Splits the routes into `count` compact groups with about as many customers each, and fixes all
// but one group. Returns false, and changes nothing, if the groups would be too small to improve.
bool restrict_to_part(Workspace& workspace, Solution& solution, int part, int count,
                      std::uint64_t seed);

}  // namespace routing
