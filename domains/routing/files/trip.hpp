// Routes walked stop by stop, from the problem alone and with none of the search's tables.
#pragma once

#include <span>
#include <vector>

#include "routing/problem.hpp"

namespace routing {

// What a vehicle has behind it at a stop. Times are distances, as in Problem.
struct Waypoint {
    int node = depot;
    Load load = 0;  // Including this stop's demand.
    double distance = 0;
    double arrival = 0;
    double start = 0;  // Of service, after any waiting.
};

struct Trip {
    Trip(const Problem& problem, const std::vector<int>& route);

    std::span<const Waypoint> customers() const { return {visits.data() + 1, stops}; }

    std::vector<Waypoint> visits;  // From the depot, and back to it unless routes are open.
    std::size_t stops = 0;
    Load load = 0;
    double length = 0;
    double duration = 0;  // From leaving the depot, as late as suits, to the end.
};

// One for each route that is not empty.
std::vector<Trip> trips_of(const Problem& problem, const Routes& routes);
double total_length(const std::vector<Trip>& trips);

inline bool exceeds(double amount, double limit) { return amount > limit * limit_slack; }

}  // namespace routing
