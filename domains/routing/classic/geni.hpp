#pragma once

#include "routing/classic/scratch.hpp"

namespace routing::classic {

// Heuristic 9. The customer with the longest arcs on one route moves to another, between the two
// customers there who are nearest to it; the farther of those is moved to make that so.
void insert_between_nearest(Scratch& scratch, Solution& solution, double depth);

}  // namespace routing::classic
