#pragma once

#include "routing/search/savings.hpp"
#include "routing/search/workspace.hpp"

namespace routing {

// Gives each customer the type on which its share of a full route costs least, among those that
// have vehicles to spare and can serve it alone.
TypeChoice choose_types(const Instance& instance, std::span<const int> spare);

// A solution by the savings method, which breaks a limit only where the fleet is too tight for it.
void construct_by_savings(Workspace& workspace, Solution& solution);

// Makes a solution of a plan that may lack customers, by inserting each where it costs least,
// unless it is optional and that does not pay. The lightest routes get other vehicles where theirs
// run out, or else are dissolved likewise.
void complete(Workspace& workspace, Solution& solution, RoutePlan plan);

}  // namespace routing
