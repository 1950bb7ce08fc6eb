#pragma once

#include <vector>

#include "geometry/metric.hpp"

namespace geometry {

struct PlanePoint {
    float x = 0;
    float y = 0;
};

// Points whose straight-line distances are the metric's before rounding, to a small share of the
// distance or of `detail`. Empty where single precision on a plane cannot give that.
std::vector<PlanePoint> flatten(const Metric& metric, double detail);

}  // namespace geometry
