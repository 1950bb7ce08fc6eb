#pragma once

#include "routing/search/workspace.hpp"

namespace routing {

// Builds routes by the savings method (Clarke and Wright 1964), first between near customers and
// then between the ends of routes, and differently at each call. They ignore the fleet's size.
Routes savings_routes(const Instance& instance, jm::Random& random, const jm::Host& host);

// The same as a solution, which breaks a limit only where the fleet is too tight for the method.
void construct_by_savings(Workspace& workspace, Solution& solution);

// Makes a solution of routes that may lack customers, by inserting each where it costs least. The
// lightest routes are dissolved likewise, while there are more than the fleet allows.
void complete(Workspace& workspace, Solution& solution, Routes routes);

}  // namespace routing
