#pragma once

#include "routing/search/heuristic_set.hpp"

namespace routing {

// Time windows have other exchanges, and no transfer chain.
HeuristicSet modern_set(const Problem& problem);

}  // namespace routing
