// Solutions for people to look at.
#pragma once

#include <string>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "routing/files/metadata.hpp"
#include "routing/files/route_numbers.hpp"

namespace routing {

// The totals and a short table of routes, for a terminal.
std::string summarise(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata);

// A line for each route, with its driver's sheet.
void draw(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata,
          jm::Canvas canvas);

}  // namespace routing
