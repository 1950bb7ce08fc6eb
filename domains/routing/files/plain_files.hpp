// Solutions as VRPLIB's .sol, as a table of visits, and as LKH's .tour.
#pragma once

#include <string>
#include <vector>

#include "routing/files/listing.hpp"
#include "routing/files/route_numbers.hpp"

namespace routing {

// Vehicles and names follow in comments, which other readers of the format skip.
std::string write_sol(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata);
Listing read_sol(jm::File file);

// An unserved stop has a row without a route, and with the reason.
std::string write_csv(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata);
bool looks_like_route_table(jm::File file);
Listing read_csv(jm::File file, bool has_fleet);

// The depot's node, and each number above `nodes`, starts a route.
Listing read_tour(jm::File file, int nodes, int depot_position);

}  // namespace routing
