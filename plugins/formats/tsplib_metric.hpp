// The distances and positions that a TSPLIB or VRPLIB file defines.
#pragma once

#include <optional>
#include <vector>

#include "formats/tsplib.hpp"
#include "geometry/metric.hpp"

namespace formats {

// `chosen` overrides the file's rule. `euclidean` is the rule for EUC_2D and EUC_3D otherwise.
// Where the coordinates have decimals and the rule changes the lengths that matter by more than
// 15%, the user must choose.
geometry::Metric read_metric(const Tsplib& file, std::optional<geometry::Rounding> chosen,
                             jm::Sink warn,
                             geometry::Rounding euclidean = geometry::Rounding::nearest);

// Where to draw the nodes; empty if the file does not say. For GEO, x is the longitude and y the
// latitude, in decimal degrees.
std::vector<geometry::Point> read_display_points(const Tsplib& file);

}  // namespace formats
