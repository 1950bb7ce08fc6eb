#pragma once

#include "routing/search/route_editor.hpp"

namespace routing {

// A crossover after Nagata and Kobayashi's selective route exchange (2010). The solution adopts up
// to `count` of the mate's routes that pass near one customer. Its own routes lose those customers,
// and any that loses half is dissolved into the others, by the given evaluator. Returns the work
// done.
std::uint64_t exchange_routes(Workspace& workspace, RouteEditor& editor, Solution& solution,
                              const Solution& mate, int count, CostEvaluator evaluator);

}  // namespace routing
