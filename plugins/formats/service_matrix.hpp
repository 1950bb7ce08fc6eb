// The JSON in which routing services answer for a matrix: OSRM's table service, whose layout
// openrouteservice shares, and Google's computeRouteMatrix and Distance Matrix.
#pragma once

#include "formats/roads.hpp"

namespace formats {

// Never throws.
bool is_json(jm::File file);

// The rows have no labels. They follow the places of the request.
Roads read_service_matrix(jm::File file, jm::Sink warn);

}  // namespace formats
