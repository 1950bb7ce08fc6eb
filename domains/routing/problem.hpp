// The one model of which every routing domain is a preset. The files fill a Problem, and exchange
// RoutePlans with the search.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "geometry/metric.hpp"

namespace routing {

// A whole number of the instance's smallest unit, so that decimal loads add exactly.
using Load = std::int64_t;

// Each route's customers in order, without its start and end.
using Routes = std::vector<std::vector<int>>;

inline constexpr int depot = 0;
inline constexpr int open_end = -1;  // In place of a node: the route ends at its last customer.
inline constexpr int any_kind = -1;
inline constexpr double unlimited = std::numeric_limits<double>::infinity();
inline constexpr Load unlimited_load = Load{1} << 61;
inline constexpr int unlimited_count = std::numeric_limits<int>::max();
// Lets a sum that meets a limit exactly pass, despite its rounding errors.
inline constexpr double limit_slack = 1 + 1e-12;

// Readers refuse more.
inline constexpr int max_loads = 8;
inline constexpr int max_kinds = 1000;

// When service may start. A depot's says when vehicles may leave it, and by when they must reach
// it.
struct Window {
    double ready = 0;
    double due = unlimited;

    bool operator==(const Window&) const = default;
};

// Vehicles that are alike. Each drives at most one route, and one that serves nobody costs nothing.
struct VehicleKind {
    int count = unlimited_count;     // May be 0.
    std::vector<Load> capacities{};  // One for each of the problem's loads.
    double fixed_cost = 0;
    double distance_cost = 1;  // For each unit of distance. Not negative.
    int start = depot;         // A depot's node.
    int end = depot;           // A depot's node, or `open_end`.
    // It leaves no earlier, and has reached its end, or finished an open route's last service, no
    // later. Between the two it leaves when that makes the route's duration least.
    Window shift{};
    double max_length = unlimited;    // Of a route's distance.
    double max_duration = unlimited;  // Of a route's travel, service and waiting.
    // One per node, or none if it may serve every customer. Skills come to this, and so do
    // customers that are tied to a vehicle.
    std::vector<bool> barred{};

    bool operator==(const VehicleKind&) const = default;
    bool open() const { return end == open_end; }
    bool may_serve(int customer) const { return barred.empty() || !barred[customer]; }
};

// What a search needs to know of an instance. Node 0 is the first depot, nodes 1 to customers() are
// the customers in file order, and any further depots come last. A depot is a place where vehicles
// start or end, such as a driver's home. It has no demand, service time or penalty.
//
// The cost of a solution is, for each route, its kind's fixed cost and its length times its kind's
// distance cost, plus the penalties of the customers that no route serves.
struct Problem {
    geometry::Metric metric;  // Distances.
    // Travel times, in the unit of all other times. Without them a leg lasts as long as its
    // distance, so that times are held as the distance that a vehicle covers in them.
    std::optional<geometry::Metric> times;
    // What `metric` holds for a missing road: see close_missing_roads().
    double no_road = unlimited;
    int depots = 1;

    // For each of 1 to `max_loads` loads, such as weight and volume, each node's demand.
    std::vector<std::vector<Load>> loads;
    std::vector<double> service;  // One per node.
    std::vector<Window> windows;  // One per node, or none. Shifts hold either way.
    // The cost of leaving a customer out, or `unlimited` if it must be served. One per node, or
    // none if all must be.
    std::vector<double> penalties;

    std::vector<VehicleKind> fleet;      // From 1 to `max_kinds`.
    int max_vehicles = unlimited_count;  // Of all kinds together.

    // A route's workload, which `mocvrp` balances, is its length. If this is positive, it is its
    // duration times this.
    double workload_per_time = 0;

    int nodes() const { return metric.size(); }
    int customers() const { return metric.size() - depots; }
    bool is_customer(int node) const { return node >= 1 && node <= customers(); }

    double travel_time(int from, int to) const {
        return times ? (*times)(from, to) : metric(from, to);
    }
    bool has_road(int from, int to) const { return metric(from, to) < no_road; }
    double penalty(int customer) const {
        return penalties.empty() ? unlimited : penalties[customer];
    }
    bool optional(int customer) const { return penalty(customer) < unlimited; }

    // The kind's shift, within the opening of its start and the closing of its end.
    Window hours(const VehicleKind& kind) const {
        if (windows.empty()) {
            return kind.shift;
        }
        return {std::max(kind.shift.ready, windows[kind.start].ready),
                kind.open() ? kind.shift.due : std::min(kind.shift.due, windows[kind.end].due)};
    }
    // What those hours and `max_duration` allow.
    double longest_duration(const VehicleKind& kind) const {
        const Window day = hours(kind);
        return std::min(kind.max_duration, day.due - day.ready);
    }

    // The distances among the first depot and the customers.
    geometry::Metric without_further_depots() const;

    // Call it once the matrices are complete, if either may hold `unlimited` for a missing road.
    // The road gets the finite distance `no_road`, which exceeds that of any route on roads. A
    // route that takes it is infeasible, and has that distance in its length.
    void close_missing_roads();
};

// A solution as plain lists.
struct RoutePlan {
    Routes routes;
    // For each route, an index into the fleet. In a plan for the search to start from, `any_kind`
    // leaves the choice to it, and so does an empty list.
    std::vector<int> kinds{};
    std::vector<int> unserved{};  // The optional customers that are on no route, ascending.
};

}  // namespace routing
