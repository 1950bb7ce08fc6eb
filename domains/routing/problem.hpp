#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "geometry/metric.hpp"

namespace routing {

// A whole number of the instance's smallest unit, so that decimal loads add exactly.
using Load = std::int64_t;

// Each route's customers in order, without the depot.
using Routes = std::vector<std::vector<int>>;

inline constexpr int depot = 0;
inline constexpr double unlimited = std::numeric_limits<double>::infinity();
// Lets a sum that meets a limit exactly pass, despite its rounding errors.
inline constexpr double limit_slack = 1 + 1e-12;

// When service may start. The depot's says when vehicles may leave, and by when they must be back.
struct Window {
    double ready = 0;
    double due = unlimited;
};

// What a search needs to know of an instance. Node 0 is the depot; customers follow in file order.
struct Problem {
    geometry::Metric metric;
    bool open = false;  // Routes end at their last customer.

    std::vector<Load> demands;  // One per node.
    Load capacity = 0;

    // Times are held as the distance that a vehicle covers in them.
    std::vector<double> service;      // One per node.
    std::vector<Window> windows;      // One per node, or none. Routes with windows are closed.
    double max_length = unlimited;    // Of a route's distance.
    double max_duration = unlimited;  // Of a route's travel, service and waiting.

    double vehicle_cost = 0;
    int max_vehicles = std::numeric_limits<int>::max();

    int customers() const { return metric.size() - 1; }
    // What `max_duration` and the depot's hours allow.
    double longest_duration() const {
        return windows.empty() ? max_duration
                               : std::min(max_duration, windows[depot].due - windows[depot].ready);
    }
};

}  // namespace routing
