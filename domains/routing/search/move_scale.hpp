#pragma once

#include "routing/search/instance.hpp"

namespace routing {

// The cost of a typical move, which solvers take as their unit of temperature. It is a typical arc,
// or more where routes pass through several clusters, since their order must be annealed too,
// and in a mixed fleet with windows.
double move_scale(const Instance& instance);

}  // namespace routing
