#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "routing/search/route.hpp"

namespace routing {

struct Totals {
    double length = 0;
    double longest = 0;    // The greatest workload of a route.
    double cost = 0;       // As Problem defines it.
    double violation = 0;  // Of every route's limits and of the fleet's.
};

// Values routes from scratch. Each must have a kind, unless all have the first. Empty ones use no
// vehicle, and every optional customer that is on no route counts as unserved.
Totals total(const Instance& instance, const Routes& routes, std::span<const int> kinds = {});
inline Totals total(const Instance& instance, const RoutePlan& plan) {
    return total(instance, plan.routes, plan.kinds);
}

// An ordered list of routes, changed through a Workspace. Assignment is cheap, but only within one
// workspace. Between calls of heuristics no route is empty, and each required customer is on one.
class Solution {
public:
    int size() const { return static_cast<int>(routes_.size()); }
    const Route& operator[](int slot) const { return *routes_[slot]; }
    const SharedRoute& shared(int slot) const { return routes_[slot]; }
    Routes routes() const;
    // Alike kinds are given out in the order of the fleet.
    RoutePlan plan(const Instance& instance) const;

    // What heuristics may do to a solution that is one thread's part of a whole.
    struct Subproblem {
        struct Share {
            std::vector<int> max_vehicles;  // By type.
            std::vector<bool> customers;    // Those that it may serve.
        };

        int fixed = 0;  // The routes in the slots below this belong to other threads.
        int max_vehicles = std::numeric_limits<int>::max();
        // Only with a mixed fleet or optional customers.
        std::shared_ptr<const Share> share{};
    };
    const Subproblem& subproblem() const { return subproblem_; }
    // Whether it has broken a limit ever since it was built or read.
    bool never_feasible() const { return never_feasible_; }
    void set_never_feasible(bool never) { never_feasible_ = never; }

private:
    friend class Workspace;

    std::vector<SharedRoute> routes_;
    Subproblem subproblem_;
    bool may_have_empty_route_ = false;
    bool never_feasible_ = false;
    // Solutions of one workspace that have the same revision are copies of each other.
    std::uint64_t revision_ = 0;
    mutable std::uint64_t totalled_revision_ = 0;
    mutable Totals totals_;
};

}  // namespace routing
