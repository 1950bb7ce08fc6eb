#pragma once

#include "routing/search/workspace.hpp"

namespace routing {

// What a move adds to a solution.
struct CostDelta {
    double length = 0;
    double violation = 0;
    int vehicles = 0;
    double excess = 0;  // Of routes' lengths over the ceiling.
};

// The penalised cost of a change, and the limits within which it is accepted.
struct CostEvaluator {
    // Accepts any change, with a prohibitive penalty weight.
    static CostEvaluator unconditional(const Instance& instance);
    // What one call of a heuristic asks for.
    static CostEvaluator of(const Workspace& workspace, const Solution& solution,
                            const jm::Move& move);

    double cost(const CostDelta& change) const {
        return change.length + penalty_weight * change.violation + vehicle_cost * change.vehicles +
               excess_weight * change.excess;
    }
    // What a route that goes from one length to another adds to the excess.
    double added_excess(double from, double to) const {
        return excess_weight > 0 ? std::max(to, ceiling) - std::max(from, ceiling) : 0;
    }
    bool admits(const CostDelta& change) const {
        return cost(change) <= allowance && change.violation <= max_added_violation &&
               (change.vehicles >= 0 || change.violation <= max_added_violation_for_vehicle);
    }

    double penalty_weight = 0;
    double vehicle_cost = 0;
    double allowance = jm::infinity;  // The most that the penalised cost may rise.
    double max_added_violation = jm::infinity;
    double max_added_violation_for_vehicle = jm::infinity;
    bool new_routes = true;
    // A route's length costs this much extra beyond the ceiling, which evens the routes out.
    double excess_weight = 0;
    double ceiling = 0;
};

}  // namespace routing
