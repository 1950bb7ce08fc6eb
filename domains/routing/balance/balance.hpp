#pragma once

#include "routing/search/heuristic_set.hpp"

namespace routing {

// Heuristics for two objectives, the cost and the greatest workload of a route, which follow each
// call's preference.
HeuristicSet balance_set();

}  // namespace routing
