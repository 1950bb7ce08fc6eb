#pragma once

#include <vector>

#include "geometry/metric.hpp"

namespace routing {

// Places on paper whose distances resemble the metric's, for instances that have no coordinates.
std::vector<geometry::Point> fastmap(const geometry::Metric& metric);

}  // namespace routing
