#pragma once

#include "routing/search/workspace.hpp"

namespace routing {

// What a move adds to a solution.
struct CostDelta {
    double cost = 0;  // Of distance, vehicles and unserved customers.
    double violation = 0;
    int vehicles = 0;
    double excess = 0;  // Of routes' workloads over the ceiling.
};

// The penalised cost of a change, and the limits within which it is accepted.
struct CostEvaluator {
    // Accepts any change, with a prohibitive penalty weight.
    static CostEvaluator unconditional(const Instance& instance);
    // What one call of a heuristic asks for.
    static CostEvaluator of(const Workspace& workspace, const Solution& solution,
                            const jm::Move& move);

    double cost(const CostDelta& change) const {
        return change.cost + penalty_weight * change.violation + excess_weight * change.excess;
    }
    // Adds what a route's going from one value to another does.
    void add(CostDelta& change, const RouteValue& from, const RouteValue& to) const {
        change.cost += to.cost - from.cost;
        change.violation += to.violation - from.violation;
        change.vehicles += to.vehicles - from.vehicles;
        change.excess += added_excess(from.workload, to.workload);
    }
    double cost(const RouteValue& from, const RouteValue& to) const {
        CostDelta change;
        add(change, from, to);
        return cost(change);
    }
    // The most that a route could gain by shedding its violation and excess.
    double relief(const Route& route) const {
        return penalty_weight * route.violation() +
               excess_weight * added_excess(0, route.workload());
    }
    // What a route that goes from one workload to another adds to the excess.
    double added_excess(double from, double to) const {
        return excess_weight > 0 ? std::max(to, ceiling) - std::max(from, ceiling) : 0;
    }
    bool admits(const CostDelta& change) const {
        return cost(change) <= allowance && change.violation <= max_added_violation &&
               (change.vehicles >= 0 || change.violation <= max_added_violation_for_vehicle);
    }

    double penalty_weight = 0;
    double allowance = jm::infinity;  // The most that the penalised cost may rise.
    double max_added_violation = jm::infinity;
    double max_added_violation_for_vehicle = jm::infinity;
    bool new_routes = true;
    bool leaves_out = true;  // Whether optional customers that are served may cease to be.
    // A route's workload costs this much extra beyond the ceiling, which evens the routes out.
    double excess_weight = 0;
    double ceiling = 0;
};

}  // namespace routing
