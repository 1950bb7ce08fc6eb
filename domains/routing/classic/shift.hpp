#pragma once

#include "routing/classic/toolkit.hpp"

namespace routing::classic {

enum class Keep { every_step, gains };

// Heuristics 4 and 7. Each route among the first `share` of them ejects a customer, mostly one with
// long legs, who is inserted again.
void shift_customers(Toolkit& kit, Solution& solution, double share, Keep keep);

}  // namespace routing::classic
