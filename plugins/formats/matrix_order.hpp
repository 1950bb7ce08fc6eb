#pragma once

#include <string_view>
#include <vector>

#include "formats/matrix_table.hpp"
#include "geometry/metric.hpp"
#include "journeyman/domain_types.hpp"

namespace formats {

jm_parameter matrix_order_parameter();

// The row of each of these longitudes and latitudes, by the matrix's waypoints. Empty if it has
// none, or they are elsewhere. Throws if they are at most of the places only. `names` may be empty.
std::vector<int> rows_by_waypoint(const MatrixTable& matrix,
                                  const std::vector<geometry::Point>& places,
                                  const std::vector<std::string>& names);

// For a matrix whose rows are taken to follow the places of another file. Throws if its distances
// show that they do not, unless `matrix_order` is set. With `geographic`, x is the longitude and y
// the latitude.
void check_matrix_order(const geometry::Metric& matrix, std::string_view matrix_file,
                        const std::vector<geometry::Point>& places, bool geographic,
                        std::string_view places_file, const jm::Settings& settings);

}  // namespace formats
