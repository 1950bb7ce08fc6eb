#pragma once

#include "routing/classic/scratch.hpp"

namespace routing::classic {

// Fills one route at a time with near-random customers. It pays no heed to the fleet's size.
void construct_at_random(Scratch& scratch, Solution& solution);

}  // namespace routing::classic
