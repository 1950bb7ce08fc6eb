#pragma once

#include "routing/search/heuristic_set.hpp"

namespace routing {

// Heuristics for two objectives, total length and longest route, which follow each call's
// preference. Vehicles must cost nothing.
HeuristicSet balance_set();

}  // namespace routing
