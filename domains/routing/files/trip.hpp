// Routes walked stop by stop, from the problem alone and with none of the search's tables.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "routing/problem.hpp"

namespace routing {

// What a vehicle has behind it at a stop. Times are as in Problem.
struct Waypoint {
    int node = depot;
    std::array<Load, max_loads> loads{};  // Including this stop's demands.
    double distance = 0;
    double arrival = 0;
    double start = 0;  // Of service, after any waiting.
};

struct Trip {
    Trip(const Problem& problem, int kind_index, const std::vector<int>& route);

    std::span<const Waypoint> customers() const { return {visits.data() + 1, stops}; }
    Load load(std::size_t index) const { return visits.back().loads[index]; }

    int kind;
    std::vector<Waypoint> visits;  // From its start, and to its end unless that is open.
    std::size_t stops = 0;
    double length = 0;
    double duration = 0;  // From leaving, as late as suits, to the end.
};

// One for each route that is not empty.
std::vector<Trip> trips_of(const Problem& problem, const RoutePlan& plan);

struct Costs {
    Costs(const Problem& problem, const std::vector<Trip>& trips);

    double total() const { return driving + vehicles + penalties; }

    double length = 0;
    double driving = 0;
    double vehicles = 0;
    double penalties = 0;
};

inline bool exceeds(double amount, double limit) { return amount > limit * limit_slack; }

}  // namespace routing
