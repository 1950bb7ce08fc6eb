#include "routing/files/audit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "formats/occurrences.hpp"
#include "routing/files/trip.hpp"

namespace routing {
namespace {

using Faults = std::vector<std::string>;

void check_coverage(const Matched& solution, int customers, const Stops& stops, Faults& faults) {
    for (const std::string& stop : solution.unknown) {
        faults.push_back(stop + " is not in the instance");
    }
    formats::Occurrences visits(customers + 1);
    for (const std::vector<int>& route : solution.routes) {
        for (const int customer : route) {
            visits.add(customer);
        }
    }
    for (int customer = 1; customer <= customers; ++customer) {
        if (visits.times(customer) == 0) {
            faults.push_back(stops.mention(customer) + " is not served");
        } else if (visits.times(customer) > 1) {
            faults.push_back(fmt::format("{} is served {} times", stops.mention(customer),
                                         visits.times(customer)));
        }
    }
}

void check_limits(const Trip& trip, std::size_t route, const Problem& problem, const Units& units,
                  Faults& faults) {
    if (trip.load > problem.capacity) {
        faults.push_back(fmt::format("route {} has a load of {}, above the capacity of {}", route,
                                     units.show_load(trip.load),
                                     units.show_load(problem.capacity)));
    }
    if (exceeds(trip.length, problem.max_length)) {
        faults.push_back(fmt::format("route {} has a length of {}, {} above the limit of {}", route,
                                     units.show_distance(trip.length),
                                     units.show_distance(trip.length - problem.max_length),
                                     units.show_distance(problem.max_length)));
    }
    if (exceeds(trip.duration, problem.max_duration)) {
        faults.push_back(fmt::format(
            "route {} has a duration of {} with service{}, {} above the limit of {}", route,
            units.show_time(trip.duration), problem.windows.empty() ? "" : " and waiting",
            units.show_time(trip.duration - problem.max_duration),
            units.show_time(problem.max_duration)));
    }
}

void check_windows(const Trip& trip, std::size_t route, const Problem& problem,
                   const Metadata& metadata, Faults& faults) {
    const Units& units = metadata.units;
    for (const Waypoint& visit : trip.visits) {
        if (const double due = problem.windows[visit.node].due; exceeds(visit.arrival, due)) {
            faults.push_back(
                fmt::format("route {} reaches {} at {}, {} after it is due at {}", route,
                            visit.node == depot ? "the depot" : metadata.stops.mention(visit.node),
                            units.show_moment(visit.arrival), units.show_time(visit.arrival - due),
                            units.show_moment(due)));
        }
    }
}

}  // namespace

Totals audit(const Matched& solution, const Instance& instance, const Metadata& metadata,
             jm::Sink violation) {
    const Problem& problem = instance.problem();
    Faults faults;
    check_coverage(solution, problem.customers(), metadata.stops, faults);
    Totals totals;
    totals.violation = static_cast<double>(faults.size());
    int vehicles = 0;
    for (std::size_t slot = 0; slot < solution.routes.size(); ++slot) {
        if (!solution.routes[slot].empty()) {
            const Trip trip(problem, solution.routes[slot]);
            check_limits(trip, solution.number(slot), problem, metadata.units, faults);
            if (instance.windowed()) {
                check_windows(trip, solution.number(slot), problem, metadata, faults);
            }
            totals.length += trip.length;
            totals.longest = std::max(totals.longest, trip.length);
            ++vehicles;
        }
    }
    if (vehicles > problem.max_vehicles) {
        faults.push_back(
            fmt::format("{} vehicles are used; {} allowed", vehicles, problem.max_vehicles));
    }
    totals.cost = totals.length + problem.vehicle_cost * vehicles;

    // The faults alone decide whether it is feasible. The search only says by how much it is not.
    if (!faults.empty()) {
        totals.violation += total(instance, solution.routes).violation;
        totals.violation = totals.violation > 0 ? totals.violation : 1;
    }
    std::ranges::for_each(faults, violation);
    return totals;
}

}  // namespace routing
