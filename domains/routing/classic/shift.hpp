#pragma once

#include "routing/classic/scratch.hpp"

namespace routing::classic {

enum class Keep { every_step, gains };

// Heuristics 4 and 7. Each route among the first `share` of them ejects a customer, mostly one with
// long arcs, who is inserted again.
void shift_customers(Scratch& scratch, Solution& solution, double share, Keep keep);

}  // namespace routing::classic
