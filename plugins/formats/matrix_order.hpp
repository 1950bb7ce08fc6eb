#pragma once

#include <string_view>
#include <vector>

#include "geometry/metric.hpp"
#include "journeyman/domain_types.hpp"

namespace formats {

jm_parameter matrix_order_parameter();

// For a matrix whose rows are taken to follow the places of another file. Throws if its distances
// show that they do not, unless `matrix_order` is set. With `geographic`, x is the longitude and y
// the latitude.
void check_matrix_order(const geometry::Metric& matrix, std::string_view matrix_file,
                        const std::vector<geometry::Point>& places, bool geographic,
                        std::string_view places_file, const jm::Settings& settings);

}  // namespace formats
