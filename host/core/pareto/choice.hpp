// Chooses among the points of a front, which is not empty. Results are row numbers.
#pragma once

#include <cstddef>
#include <vector>

#include "pareto/points.hpp"

namespace journeyman {

// The least weighted sum. Ties go to the least plain sum, so no dominated point wins.
std::size_t best_by_weights(const Points& points, Points::Row weights);

// The best point in each objective.
std::vector<std::size_t> extremes(const Points& points);

// The best compromise: the least sum once each objective spans 0 to 1. With two objectives, that
// is the point farthest below the line between the extremes.
std::size_t knee(const Points& points);

// `count` of the non-dominated points, far apart once each objective spans 0 to 1, by rising row.
// They include the extremes where there is room; a single one is the knee.
std::vector<std::size_t> thin(const Points& points, std::size_t count);

}  // namespace journeyman
