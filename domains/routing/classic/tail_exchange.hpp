#pragma once

#include "routing/classic/scratch.hpp"

namespace routing::classic {

// Heuristic 8, known as 2-opt*. Random pairs of routes exchange their tails at the best two cuts.
void exchange_tails(Scratch& scratch, Solution& solution, double depth);

}  // namespace routing::classic
