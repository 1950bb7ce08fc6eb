#pragma once

#include <vector>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "routing/search/instance.hpp"

namespace routing {

// For each node, the type of vehicle that it is to be routed on, or null if it is not to be.
using TypeChoice = std::vector<const VehicleType*>;

// Builds routes by the savings method (Clarke and Wright 1964), first between near customers and
// then between the ends of routes, and differently at each call. A route's customers all have one
// type, whose count is ignored.
Routes savings_routes(const Instance& instance, const TypeChoice& types, jm::Random& random,
                      const jm::Host& host);

}  // namespace routing
