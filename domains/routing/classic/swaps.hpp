#pragma once

#include "routing/classic/scratch.hpp"

namespace routing::classic {

// Heuristics 0 and 1. In a share of the routes, a block of `width` customers trades places with
// the block that follows it.
void swap_blocks(Scratch& scratch, Solution& solution, int width, double share);

}  // namespace routing::classic
