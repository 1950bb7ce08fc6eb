#pragma once

#include <algorithm>
#include <vector>

#include "routing/problem.hpp"
#include "routing/search/schedule.hpp"

namespace routing {

// What a route, or a piece of one, uses up.
struct Usage {
    double length = 0;
    Load load = 0;  // The first.
    double service = 0;
};

// What turns an amount beyond a limit into a number of customers.
struct ViolationWeights {
    double load = 1;
    double length = 1;
    double duration = 1;
};

// Violation grows faster than linearly, or a low penalty weight would merge whole routes.
constexpr double quadratic_factor = 0.25;
inline double convex(double beyond) { return beyond * (1 + quadratic_factor * beyond); }

// The vehicles of all the kinds that differ only in their names and counts.
struct VehicleType {
    // How far a route is beyond these limits: about the number of customers that it has too many.
    [[gnu::always_inline]] double violation(const Usage& usage) const {
        double beyond = overload(usage.load);
        if (limits_distance) {
            beyond += positive(usage.length - max_length) * weights.length +
                      positive(usage.length + usage.service - max_duration) * weights.duration;
        }
        return convex(beyond);
    }
    double overload(Load load) const {
        return static_cast<double>(std::max<Load>(load - capacity, 0)) * weights.load;
    }
    double cost(double length) const { return fixed_cost + distance_cost * length; }

    Load capacity = 0;  // For the first load.
    double fixed_cost = 0;
    double distance_cost = 1;
    int start = depot;
    int end = depot;  // Open routes end at Instance::open_node().
    bool limits_distance = false;
    double max_length = unlimited;
    double max_duration = unlimited;  // Only where a leg lasts as long as its distance.
    ViolationWeights weights{};

    int number = 0;
    int count = 0;
    Hours hours{};
    VehicleKind rules{};
    std::vector<int> kinds{};  // Of the problem's fleet.
};

// One for each group of alike kinds, in the order of the fleet. Their weights are left to be set.
std::vector<VehicleType> vehicle_types(const Problem& problem, int open_node);

// Names something that the problem has beyond one depot, one load, alike vehicles and windows, or
// is null if there is nothing.
const char* fleet_feature(const Problem& problem);

}  // namespace routing
