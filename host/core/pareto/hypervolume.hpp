#pragma once

#include <cstddef>

#include "pareto/points.hpp"

namespace journeyman {

// The exact volume that the points dominate, up to the reference point. It takes n log n time for
// two and three objectives, and time that grows steeply with the objectives beyond.
double hypervolume(const Points& points, Points::Row reference);

// The points that are better than the reference point in every objective. No other adds volume.
Points inside(const Points& points, Points::Row reference);

}  // namespace journeyman
