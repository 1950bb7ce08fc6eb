#include "routing/files/trip.hpp"

#include <algorithm>
#include <utility>

namespace routing {
namespace {

// The first time to leave at which no waiting can be saved by leaving later.
double departure(const Problem& problem, const VehicleKind& kind, const std::vector<int>& route) {
    const Window hours = problem.hours(kind);
    if (problem.windows.empty()) {
        return hours.ready;
    }
    double without_waiting = hours.ready;
    double latest = unlimited;
    double busy = 0;
    int last = kind.start;
    for (const int customer : route) {
        busy += problem.travel_time(std::exchange(last, customer), customer);
        without_waiting = std::max(without_waiting, problem.windows[customer].ready - busy);
        latest = std::min(latest, problem.windows[customer].due - busy);
        busy += problem.service[customer];
    }
    busy += kind.open() ? 0 : problem.travel_time(last, kind.end);
    return std::max(std::min({without_waiting, latest, hours.due - busy}), hours.ready);
}

}  // namespace

Trip::Trip(const Problem& problem, int kind_index, const std::vector<int>& route)
    : kind(kind_index), stops(route.size()) {
    const VehicleKind& vehicle = problem.fleet[kind];
    const double left = departure(problem, vehicle, route);
    visits.reserve(stops + 2);
    visits.push_back({vehicle.start, {}, 0, left, left});
    double travel = 0;
    double service = 0;
    double waited = 0;
    const auto go_to = [&](int node, double ready) {
        Waypoint next = visits.back();
        length += problem.metric(next.node, node);
        travel += problem.travel_time(next.node, node);
        for (std::size_t index = 0; index < problem.loads.size(); ++index) {
            next.loads[index] += problem.loads[index][node];
        }
        const double arrival = left + travel + service + waited;
        const double start = std::max(arrival, ready);
        visits.push_back({node, next.loads, length, arrival, start});
        waited += start - arrival;
        service += problem.service[node];
    };
    for (const int customer : route) {
        go_to(customer, problem.windows.empty() ? 0 : problem.windows[customer].ready);
    }
    if (!vehicle.open()) {
        go_to(vehicle.end, 0);
    }
    duration = travel + service + waited;
}

std::vector<Trip> trips_of(const Problem& problem, const RoutePlan& plan) {
    std::vector<Trip> trips;
    for (std::size_t route = 0; route < plan.routes.size(); ++route) {
        if (!plan.routes[route].empty()) {
            trips.emplace_back(problem, plan.kinds[route], plan.routes[route]);
        }
    }
    return trips;
}

Costs::Costs(const Problem& problem, const std::vector<Trip>& trips) {
    std::vector<bool> served(problem.penalties.size());
    for (const Trip& trip : trips) {
        length += trip.length;
        vehicles += problem.fleet[trip.kind].fixed_cost;
        driving += trip.length * problem.fleet[trip.kind].distance_cost;
        for (std::size_t at = 0; at < trip.stops && !served.empty(); ++at) {
            served[trip.customers()[at].node] = true;
        }
    }
    for (int customer = 1; customer <= problem.customers() && !served.empty(); ++customer) {
        penalties +=
            !served[customer] && problem.optional(customer) ? problem.penalty(customer) : 0;
    }
}

}  // namespace routing
