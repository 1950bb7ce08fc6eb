#pragma once

#include "routing/search/heuristic_set.hpp"

namespace routing {

HeuristicSet modern_set();
// For instances with time windows, and only for those.
HeuristicSet timed_modern_set();

}  // namespace routing
