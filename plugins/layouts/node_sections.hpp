#pragma once

#include <string>
#include <vector>

#include "geometry/metric.hpp"
#include "journeyman/plugin.hpp"
#include "journeyman/random.hpp"

namespace layouts {

enum class Roads { none, symmetric, asymmetric };

// The parameter `roads`.
jm_parameter roads_parameter();

// What a TSPLIB file says of its distances.
struct NodeSections {
    std::string keywords;  // Lines of the header.
    std::string section;   // The coordinates, or the matrix.
    geometry::Metric metric;
};

// Scales points in the unit square by `side`, and writes numbers with so many decimals.
NodeSections write_nodes(std::vector<geometry::Point> points, double side, int decimals,
                         Roads roads, jm::Random& random);

}  // namespace layouts
