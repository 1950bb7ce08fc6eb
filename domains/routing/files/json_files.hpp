// Solutions as JSON and as GeoJSON (RFC 7946).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "routing/files/listing.hpp"
#include "routing/files/route_numbers.hpp"

namespace routing {

// The members of a solution's entry in the host's output.
std::string write_json(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata);
// A line for each route and a point for each stop. Without coordinates their geometry is null.
std::string write_geojson(const NumberedTrips& plan, const Problem& problem,
                          const Metadata& metadata);
// Reads either.
Listing read_json(jm::File file, jm::Sink warn);

std::string to_json_string(std::string_view text);
std::optional<std::string> from_json_string(std::string_view json);

}  // namespace routing
