#pragma once

#include <vector>

#include "routing/files/metadata.hpp"
#include "routing/files/route_numbers.hpp"

namespace routing {

// The optional customers that the routes leave out, each with what stands in its way.
std::vector<Unserved> explain_unserved(const NumberedTrips& plan, const Problem& problem,
                                       const Metadata& metadata);

}  // namespace routing
