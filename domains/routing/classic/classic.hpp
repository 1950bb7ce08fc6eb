// The ten routing heuristics of HyFlex (Walker, Ochoa, Gendreau and Burke 2012), under their own
// numbers. docs/routing-classic.md says how they carry over to routes without time windows.
#pragma once

#include "routing/search/heuristic_set.hpp"

namespace routing {

// The original never inserts a customer after the last one of a route; `insert_last` allows it,
// except under time windows.
HeuristicSet classic_set(bool insert_last);

// Throws BadInput, naming the feature, if the problem has one that these heuristics do not know.
void require_classic(const Problem& problem);

}  // namespace routing
