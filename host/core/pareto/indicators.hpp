// How near a front comes to a reference front. Neither may be empty.
#pragma once

#include "pareto/points.hpp"

namespace journeyman {

// Inverted generational distance: the mean distance from a reference point to the front.
double igd(const Points& front, const Points& reference);

// The same, counting only the objectives in which the front is worse (Ishibuchi et al. 2015).
double igd_plus(const Points& front, const Points& reference);

// The least amount to take off every objective for the front to reach all reference points.
double additive_epsilon(const Points& front, const Points& reference);

// The share of reference points that the front equals or beats. Values within a relative 1e-12
// count as equal, since a sum of reals depends on its order.
double share_found(const Points& front, const Points& reference);

}  // namespace journeyman
