#include "routing/files/audit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/occurrences.hpp"
#include "formats/text.hpp"

namespace routing {
namespace {

using Faults = std::vector<std::string>;

void check_coverage(const Matched& solution, const Problem& problem, const Stops& stops,
                    Faults& faults) {
    for (const std::string& stop : solution.unknown) {
        faults.push_back(stop + " is not in the instance");
    }
    formats::Occurrences visits(problem.customers() + 1);
    for (const std::vector<int>& route : solution.plan.routes) {
        for (const int customer : route) {
            visits.add(customer);
        }
    }
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        if (visits.times(customer) == 0 && !problem.optional(customer)) {
            faults.push_back(stops.mention(customer) + " is not served");
        } else if (visits.times(customer) > 1) {
            faults.push_back(fmt::format("{} is served {} times", stops.mention(customer),
                                         visits.times(customer)));
        }
    }
}

void check_counts(const std::vector<Trip>& trips, const Problem& problem, const Metadata& metadata,
                  Faults& faults) {
    if (std::ssize(trips) > problem.max_vehicles) {
        faults.push_back(
            fmt::format("{} vehicles are used; {} allowed", trips.size(), problem.max_vehicles));
    }
    for (int kind = 0; kind < std::ssize(problem.fleet); ++kind) {
        if (const auto used = std::ranges::count(trips, kind, &Trip::kind);
            used > problem.fleet[kind].count) {
            faults.push_back(fmt::format("{} drives {} route{}, but its count is {}",
                                         metadata.mention_kind(kind), used, used > 1 ? "s" : "",
                                         problem.fleet[kind].count));
        }
    }
}

class RouteAudit {
public:
    RouteAudit(const Trip& trip, std::string_view route, const Problem& problem,
               const Metadata& metadata, std::size_t most)
        : trip_(trip),
          route_(route),
          problem_(problem),
          metadata_(metadata),
          units_(metadata.units),
          kind_(problem.fleet[trip.kind]),
          most_(most) {}

    Faults faults() && {
        check_stops();
        check_limits();
        check_times();
        return std::move(faults_);
    }

private:
    bool wanted() const { return faults_.size() < most_; }
    void add(const std::string& what) { faults_.push_back(fmt::format("{} {}", route_, what)); }

    std::string why_barred(int customer) const {
        if (metadata_.stops.needs.empty()) {
            return "which its vehicle is not allowed to";
        }
        const Needs& needs = metadata_.stops.needs[customer];
        if (!needs.admits(trip_.kind)) {
            return "which is tied to " + metadata_.mention_kind(needs.kinds.front());
        }
        std::vector<std::string> lacking;
        std::ranges::set_difference(needs.skills, metadata_.fleet[trip_.kind].skills,
                                    std::back_inserter(lacking));
        return "without the skill " + formats::in_quotes(lacking.front());
    }

    void check_stops() {
        const Stops& stops = metadata_.stops;
        for (std::size_t at = 1; at < trip_.visits.size() && wanted(); ++at) {
            const int from = trip_.visits[at - 1].node;
            const int to = trip_.visits[at].node;
            if (!problem_.has_road(from, to)) {
                add(fmt::format("goes from {} to {}, where there is no road", stops.mention(from),
                                stops.mention(to)));
            }
            if (at <= trip_.stops && !kind_.may_serve(to)) {
                add(fmt::format("serves {}, {}", stops.mention(to), why_barred(to)));
            }
        }
    }

    void check_limits() {
        for (std::size_t load = 0; load < problem_.loads.size(); ++load) {
            if (wanted() && trip_.load(load) > kind_.capacities[load]) {
                add(fmt::format("has a load of {}, above the capacity of {}",
                                units_.show_load(trip_.load(load), load),
                                units_.load(kind_.capacities[load], load)));
            }
        }
        if (wanted() && exceeds(trip_.length, kind_.max_length)) {
            add(fmt::format("has a length of {}, {} above the limit of {}",
                            units_.show_distance(trip_.length),
                            units_.show_distance(trip_.length - kind_.max_length),
                            units_.show_distance(kind_.max_length)));
        }
        if (wanted() && exceeds(trip_.duration, kind_.max_duration)) {
            add(fmt::format("has a duration of {} with service{}, {} above the limit of {}",
                            units_.show_time(trip_.duration),
                            problem_.windows.empty() ? "" : " and waiting",
                            units_.show_time(trip_.duration - kind_.max_duration),
                            units_.show_time(kind_.max_duration)));
        }
    }

    void check_due(const Waypoint& visit, double due) {
        if (wanted() && exceeds(visit.arrival, due)) {
            add(fmt::format("reaches {} at {}, {} after it is due at {}",
                            metadata_.stops.mention(visit.node), units_.show_moment(visit.arrival),
                            units_.show_time(visit.arrival - due), units_.show_moment(due)));
        }
    }

    void check_times() {
        const Waypoint& last = trip_.visits.back();
        if (!problem_.windows.empty()) {
            for (const Waypoint& visit : std::span(trip_.visits).subspan(1)) {
                check_due(visit, problem_.windows[visit.node].due);
            }
        }
        if (const double end = last.start + problem_.service[last.node];
            wanted() && exceeds(end, kind_.shift.due)) {
            add(fmt::format("ends at {}, {} after its shift ends at {}", units_.show_moment(end),
                            units_.show_time(end - kind_.shift.due),
                            units_.show_moment(kind_.shift.due)));
        }
    }

    const Trip& trip_;
    std::string_view route_;
    const Problem& problem_;
    const Metadata& metadata_;
    const Units& units_;
    const VehicleKind& kind_;
    std::size_t most_;
    Faults faults_;
};

}  // namespace

std::vector<std::string> faults_of(const Trip& trip, std::string_view route, const Problem& problem,
                                   const Metadata& metadata, std::size_t most) {
    return RouteAudit(trip, route, problem, metadata, most).faults();
}

Totals audit(const Matched& solution, const Instance& instance, const Metadata& metadata,
             jm::Sink violation) {
    const Problem& problem = instance.problem();
    Faults faults;
    check_coverage(solution, problem, metadata.stops, faults);
    Totals totals;
    totals.violation = static_cast<double>(faults.size());
    const std::vector<Trip> trips = trips_of(problem, solution.plan);
    auto trip = trips.begin();
    for (std::size_t slot = 0; slot < solution.plan.routes.size(); ++slot) {
        if (!solution.plan.routes[slot].empty()) {
            const std::string route = metadata.mention_route(trip->kind, solution.number(slot));
            std::ranges::move(faults_of(*trip, route, problem, metadata),
                              std::back_inserter(faults));
            totals.longest =
                std::max(totals.longest, problem.workload_per_time > 0
                                             ? problem.workload_per_time * trip->duration
                                             : trip->length);
            ++trip;
        }
    }
    check_counts(trips, problem, metadata, faults);
    const Costs costs(problem, trips);
    totals.length = costs.length;
    totals.cost = costs.total();

    // The faults alone decide whether it is feasible. The search only says by how much it is not.
    if (!faults.empty()) {
        totals.violation += total(instance, solution.plan).violation;
        totals.violation = totals.violation > 0 ? totals.violation : 1;
    }
    std::ranges::for_each(faults, violation);
    return totals;
}

}  // namespace routing
