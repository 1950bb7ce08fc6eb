#pragma once

#include <vector>

#include "geometry/metric.hpp"
#include "journeyman/random.hpp"

namespace layouts {

// Shortest paths between the points in a random road network. Each point lies on a grid of streets
// around its nearest junction, and winding roads join near junctions. With `one_way`, a road is
// longer in one direction than in the other.
geometry::Metric road_distances(const std::vector<geometry::Point>& points, bool one_way,
                                jm::Random& random);

}  // namespace layouts
