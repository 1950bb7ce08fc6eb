#pragma once

#include "routing/search/workspace.hpp"

namespace routing {

// What a move adds to a solution.
struct Change {
    double length = 0;
    double violation = 0;
    int vehicles = 0;
    double excess = 0;  // Of routes' lengths over the ceiling.
};

// The terms on which a solution may change.
struct Terms {
    // Anything goes, but violation is a last resort.
    static Terms unconditional(const Instance& instance);
    // What one call of a heuristic asks for.
    static Terms of(const Workspace& workspace, const Solution& solution, const jm::Move& move);

    double cost(const Change& change) const {
        return change.length + price * change.violation + vehicle_cost * change.vehicles +
               excess_price * change.excess;
    }
    // What a route that goes from one length to another adds to the excess.
    double added_excess(double from, double to) const {
        return excess_price > 0 ? std::max(to, ceiling) - std::max(from, ceiling) : 0;
    }
    bool admits(const Change& change) const {
        return cost(change) <= allowance && change.violation <= max_added_violation &&
               (change.vehicles >= 0 || change.violation <= max_added_violation_for_vehicle);
    }

    double price = 0;
    double vehicle_cost = 0;
    double allowance = jm::infinity;  // The most that the priced cost may rise.
    double max_added_violation = jm::infinity;
    double max_added_violation_for_vehicle = jm::infinity;
    bool new_routes = true;
    // A route's length costs this much extra beyond the ceiling, which evens the routes out.
    double excess_price = 0;
    double ceiling = 0;
};

}  // namespace routing
