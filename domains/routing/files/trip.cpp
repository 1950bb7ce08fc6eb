#include "routing/files/trip.hpp"

#include <algorithm>
#include <utility>

namespace routing {
namespace {

// The first time to leave at which no waiting can be saved by leaving later.
double departure(const Problem& problem, const std::vector<int>& route) {
    double without_waiting = problem.windows[depot].ready;
    double latest = unlimited;
    double busy = 0;
    const auto go = [&](int from, int to) {
        busy += problem.metric(from, to);
        without_waiting = std::max(without_waiting, problem.windows[to].ready - busy);
        latest = std::min(latest, problem.windows[to].due - busy);
        busy += problem.service[to];
    };
    int last = depot;
    for (const int customer : route) {
        go(std::exchange(last, customer), customer);
    }
    go(last, depot);
    return std::max(std::min(without_waiting, latest), problem.windows[depot].ready);
}

}  // namespace

Trip::Trip(const Problem& problem, const std::vector<int>& route) : visits(1), stops(route.size()) {
    double service = 0;
    const auto ready = [&](int node) {
        return problem.windows.empty() ? 0 : problem.windows[node].ready;
    };
    const double left = problem.windows.empty() ? 0 : departure(problem, route);
    visits.front().arrival = visits.front().start = left;
    double waited = 0;
    const auto go_to = [&](int node) {
        length += problem.metric(visits.back().node, node);
        load += problem.demands[node];
        const double arrival = left + length + service + waited;
        const double start = std::max(arrival, ready(node));
        visits.push_back({node, load, length, arrival, start});
        waited += start - arrival;
        service += problem.service[node];
    };
    for (const int customer : route) {
        go_to(customer);
    }
    if (!problem.open) {
        go_to(depot);
    }
    duration = length + service + waited;
}

std::vector<Trip> trips_of(const Problem& problem, const Routes& routes) {
    std::vector<Trip> trips;
    for (const std::vector<int>& route : routes) {
        if (!route.empty()) {
            trips.emplace_back(problem, route);
        }
    }
    return trips;
}

double total_length(const std::vector<Trip>& trips) {
    double length = 0;
    for (const Trip& trip : trips) {
        length += trip.length;
    }
    return length;
}

}  // namespace routing
