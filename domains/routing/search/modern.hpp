#pragma once

#include "routing/search/heuristic_set.hpp"

namespace routing {

// Which exchanges it has depends on the problem's windows and other side constraints.
HeuristicSet modern_set(const Problem& problem);

}  // namespace routing
