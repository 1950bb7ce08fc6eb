// Heuristics 0 to 4, which change an order in place.
#pragma once

#include "tours/classic/scratch.hpp"

namespace tour::classic {

// These return the length that they add.
double move_city(Scratch& scratch, Order& order);
double swap_cities(Scratch& scratch, Order& order);
double reverse_stretches(Scratch& scratch, Order& order, double intensity);

void shuffle_all(Scratch& scratch, Order& order);
void shuffle_some(Scratch& scratch, Order& order, double intensity);

}  // namespace tour::classic
