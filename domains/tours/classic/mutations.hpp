// Heuristics 0 to 4, which change an order in place.
#pragma once

#include "tours/classic/toolkit.hpp"

namespace tour::classic {

// These return the length that they add.
double move_city(Toolkit& kit, Order& order);
double swap_cities(Toolkit& kit, Order& order);
double reverse_stretches(Toolkit& kit, Order& order, double intensity);

void shuffle_all(Toolkit& kit, Order& order);
void shuffle_some(Toolkit& kit, Order& order, double intensity);

}  // namespace tour::classic
