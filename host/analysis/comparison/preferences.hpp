// The protocol of Tables II and III of Fan et al. (2024), as their program follows it: a run offers
// one point for each of 101 preferences, or 105 for three objectives, and these are averaged.
#pragma once

#include <vector>

#include "pareto/points.hpp"

namespace journeyman {

// A point for each preference, for two or three objectives. They are the solver's own `answers` to
// its `weights` if those include every preference, even where it found better for another.
// Otherwise they are the best of the front, which is not empty.
Points paper_picks(const Points& front, const Points& weights, const Points& answers);

// The mean of each row, over tables of one shape.
Points mean_points(const std::vector<Points>& tables);

}  // namespace journeyman
