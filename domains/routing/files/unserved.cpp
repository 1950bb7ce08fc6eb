#include "routing/files/unserved.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "routing/files/audit.hpp"
#include "routing/files/obstacles.hpp"

namespace routing {
namespace {

// Tries a customer in every gap of the routes, and alone in each kind of vehicle that is free.
class Insertions {
public:
    Insertions(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata)
        : plan_(plan), problem_(problem), metadata_(metadata) {
        std::vector<int> used(problem.fleet.size());
        for (const Trip& trip : plan.trips) {
            ++used[trip.kind];
        }
        for (int kind = 0; kind < std::ssize(used); ++kind) {
            if (used[kind] < problem.fleet[kind].count &&
                std::ssize(plan.trips) < problem.max_vehicles) {
                free_.emplace_back(problem, kind, std::vector<int>());
            }
        }
    }

    std::string reason(int customer) {
        const std::string penalty = rounded_text(problem_.penalty(customer));
        std::vector<Gap> gaps = work_left_ > 0 ? gaps_for(customer) : std::vector<Gap>();
        std::ranges::make_heap(gaps, std::greater(), &Gap::cost);
        std::string first_fault;
        for (auto end = gaps.end(); end != gaps.begin() && work_left_ > 0; --end) {
            std::ranges::pop_heap(gaps.begin(), end, std::greater(), &Gap::cost);
            const auto gap = end - 1;
            const Trip& trip = *gap->trip;
            std::vector<int> route(trip.stops);
            std::ranges::transform(trip.customers(), route.begin(), &Waypoint::node);
            route.insert(route.begin() + gap->position, customer);
            work_left_ -= 10 * std::ssize(route);
            const std::vector<std::string> faults =
                faults_of(Trip(problem_, trip.kind, route), label(trip), problem_, metadata_, 1);
            if (faults.empty()) {
                return fmt::format(
                    "serving it would add {} to the cost, on {}, and its penalty is {}",
                    rounded_text(gap->cost), label(trip), penalty);
            }
            first_fault = first_fault.empty() ? faults.front() : first_fault;
        }
        if (work_left_ <= 0) {
            return "the search found no place for it that costs less than its penalty of " +
                   penalty;
        }
        return gaps.empty()
                   ? "no vehicle that may serve it is free or has room for its demand"
                   : "it fits none of the routes: where it would cost least, " + first_fault;
    }

private:
    struct Gap {
        double cost;
        const Trip* trip;
        std::ptrdiff_t position;
    };

    std::string label(const Trip& trip) const {
        return trip.stops == 0
                   ? "a new route" +
                         (metadata_.fleet.empty() ? "" : " of " + metadata_.mention_kind(trip.kind))
                   : metadata_.mention_route(trip.kind, plan_.numbers[&trip - plan_.trips.data()]);
    }

    bool has_room(const Trip& trip, int customer) const {
        const VehicleKind& kind = problem_.fleet[trip.kind];
        for (std::size_t load = 0; load < problem_.loads.size(); ++load) {
            if (trip.load(load) + problem_.loads[load][customer] > kind.capacities[load]) {
                return false;
            }
        }
        return kind.may_serve(customer);
    }

    std::vector<Gap> gaps_for(int customer) {
        const geometry::Metric& metric = problem_.metric;
        std::vector<Gap> gaps;
        for (const std::vector<Trip>* trips : {&plan_.trips, &std::as_const(free_)}) {
            for (const Trip& trip : *trips) {
                const VehicleKind& kind = problem_.fleet[trip.kind];
                const std::size_t count = has_room(trip, customer) ? trip.stops + 1 : 0;
                for (std::size_t at = 0; at < count; ++at) {
                    const int from = trip.visits[at].node;
                    double added = metric(from, customer);
                    if (at + 1 < trip.visits.size()) {
                        const int to = trip.visits[at + 1].node;
                        added += metric(customer, to) - (trip.stops > 0 ? metric(from, to) : 0);
                    }
                    gaps.push_back(
                        {added * kind.distance_cost + (trip.stops > 0 ? 0 : kind.fixed_cost), &trip,
                         static_cast<std::ptrdiff_t>(at)});
                }
                work_left_ -= 1 + 10 * static_cast<std::int64_t>(count);
            }
        }
        return gaps;
    }

    const NumberedTrips& plan_;
    const Problem& problem_;
    const Metadata& metadata_;
    std::vector<Trip> free_;
    std::int64_t work_left_ = 40'000'000;  // A fraction of a second.
};

}  // namespace

std::vector<Unserved> explain_unserved(const NumberedTrips& plan, const Problem& problem,
                                       const Metadata& metadata) {
    if (problem.penalties.empty()) {
        return {};
    }
    std::vector<bool> served(problem.nodes());
    for (const Trip& trip : plan.trips) {
        for (const Waypoint& visit : trip.customers()) {
            served[visit.node] = true;
        }
    }
    Obstacles obstacles(problem, metadata);
    Insertions insertions(plan, problem, metadata);
    std::vector<Unserved> unserved;
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        if (!served[customer] && problem.optional(customer)) {
            const std::optional<Obstacle> obstacle = obstacles.of(customer);
            unserved.push_back(
                {customer, obstacle ? obstacle->sentence : insertions.reason(customer)});
        }
    }
    return unserved;
}

}  // namespace routing
