#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "routing/search/route.hpp"

namespace routing {

struct Totals {
    double length = 0;
    double longest = 0;    // The length of the longest route.
    double cost = 0;       // As Problem defines it.
    double violation = 0;  // Of every route's limits and of the fleet's.
    // The most time that a route takes, with service and the waiting that it cannot avoid.
    double longest_duration = 0;
};

// Values routes from scratch. Empty ones use no vehicle.
Totals total(const Instance& instance, const Routes& routes);
// Each route must have a kind. Every optional customer that is on no route counts as unserved.
inline Totals total(const Instance& instance, const RoutePlan& plan) {
    return total(instance, plan.routes);
}

// An ordered list of routes, changed through a Workspace. Assignment is cheap, but only within one
// workspace. Between calls of heuristics no route is empty, and each customer is on one.
class Solution {
public:
    int size() const { return static_cast<int>(routes_.size()); }
    const Route& operator[](int slot) const { return *routes_[slot]; }
    const SharedRoute& shared(int slot) const { return routes_[slot]; }
    Routes routes() const;

    // What heuristics may do to a solution that is one thread's part of a whole.
    struct Subproblem {
        int fixed = 0;  // The routes in the slots below this belong to other threads.
        int max_vehicles = std::numeric_limits<int>::max();
    };
    const Subproblem& subproblem() const { return subproblem_; }

private:
    friend class Workspace;

    std::vector<SharedRoute> routes_;
    Subproblem subproblem_;
    bool may_have_empty_route_ = false;
    // Solutions of one workspace that have the same revision are copies of each other.
    std::uint64_t revision_ = 0;
    mutable std::uint64_t totalled_revision_ = 0;
    mutable Totals totals_;
};

}  // namespace routing
