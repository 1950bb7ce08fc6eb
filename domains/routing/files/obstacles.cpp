#include "routing/files/obstacles.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>
#include <span>

#include "formats/text.hpp"
#include "routing/files/trip.hpp"

namespace routing {
namespace {

// Of the nodes' count squared, for all shortest ways together. Beyond it nothing is proved.
constexpr double most_arcs_tried = 4e8;

std::string skills_text(const std::vector<std::string>& skills) {
    std::vector<std::string> quoted(skills.size());
    std::ranges::transform(skills, quoted.begin(), formats::in_quotes);
    return fmt::format("the skill{} {}", skills.size() > 1 ? "s" : "", some_of(quoted, 10));
}

}  // namespace

bool detours_can_be_shorter(const Problem& problem) {
    const geometry::Rounding rounding = problem.metric.rounding();
    return problem.times || problem.metric.formula() == geometry::Formula::matrix ||
           (rounding != geometry::Rounding::none && rounding != geometry::Rounding::up);
}

std::optional<Obstacle> Obstacles::of(int customer) {
    std::vector<Obstacle> found;
    bool barred = false;
    for (int kind = 0; kind < std::ssize(problem_.fleet); ++kind) {
        const VehicleKind& own = problem_.fleet[kind];
        barred = barred || (own.count > 0 && !own.may_serve(customer));
        if (own.count > 0 && own.may_serve(customer)) {
            std::optional<Obstacle> obstacle = for_kind(kind, customer);
            if (!obstacle) {
                return std::nullopt;
            }
            found.push_back(std::move(*obstacle));
        }
    }
    if (found.empty()) {
        return Obstacle{Obstacle::eligibility, 0, ineligibility(customer)};
    }
    // For each rule, the kind that comes closest says most.
    std::ranges::stable_sort(found, {},
                             [](const Obstacle& own) { return std::pair(-own.rule, own.excess); });
    const std::size_t kinds = found.size();
    found.erase(std::ranges::unique(found, {}, &Obstacle::rule).begin(), found.end());
    Obstacle all = found.front();
    for (const Obstacle& other : std::span(found).subspan(1)) {
        all.sentence += "; " + other.sentence;
    }
    all.sentence += kinds > found.size() ? "; the others do no better" : "";
    if (barred) {
        const std::vector<Needs>& needs = metadata_.stops.needs;
        all.sentence += needs.empty() ? "; no other vehicle may serve it"
                        : !needs[customer].kinds.empty()
                            ? "; it is tied to no other vehicle"
                            : "; no other vehicle has " + skills_text(needs[customer].skills);
    }
    return all;
}

std::string Obstacles::ineligibility(int customer) const {
    const std::string stop = metadata_.stops.mention(customer);
    if (std::ranges::all_of(problem_.fleet,
                            [](const VehicleKind& kind) { return kind.count == 0; })) {
        return fmt::format("{} needs a vehicle, but every count in the fleet is 0", stop);
    }
    if (metadata_.stops.needs.empty()) {
        return "no vehicle is allowed to serve " + stop;
    }
    const Needs& needs = metadata_.stops.needs[customer];
    const auto lacking = [&](const std::vector<std::string>& held) {
        std::vector<std::string> skills;
        std::ranges::set_difference(needs.skills, held, std::back_inserter(skills));
        return skills;
    };
    if (!needs.kinds.empty()) {
        const std::vector<std::string> skills = lacking(metadata_.fleet[needs.kinds[0]].skills);
        return fmt::format(
            "{} is tied to the vehicle {}, {}", stop, metadata_.mention_kind(needs.kinds[0]),
            skills.empty() ? "whose count is 0" : "which lacks " + skills_text(skills));
    }
    std::set<std::string> held;
    for (int kind = 0; kind < std::ssize(problem_.fleet); ++kind) {
        const std::vector<std::string>& skills = metadata_.fleet[kind].skills;
        if (lacking(skills).empty()) {
            return fmt::format("{} needs {}, as {} has, but its count is 0", stop,
                               skills_text(needs.skills), metadata_.mention_kind(kind));
        }
        held.insert(skills.begin(), skills.end());
    }
    const std::vector<std::string> all(held.begin(), held.end());
    if (const std::vector<std::string> skills = lacking(all); !skills.empty()) {
        return fmt::format("{} needs {}, which no vehicle has{}", stop, skills_text(skills),
                           all.empty() ? "" : "; the fleet has " + skills_text(all));
    }
    return fmt::format("{} needs {}, and no one vehicle has them all", stop,
                       skills_text(needs.skills));
}

std::optional<Obstacle> Obstacles::for_kind(int kind, int customer) {
    const Units& units = metadata_.units;
    for (std::size_t load = 0; load < problem_.loads.size(); ++load) {
        const Load demand = problem_.loads[load][customer];
        if (const Load capacity = problem_.fleet[kind].capacities[load]; demand > capacity) {
            return Obstacle{
                Obstacle::load, units.load(demand, load),
                fmt::format("{} has a demand of {}, but {} holds {}",
                            metadata_.stops.mention(customer), units.show_load(demand, load),
                            metadata_.mention_kind(kind), units.load(capacity, load)),
                units.load(demand - capacity, load)};
        }
    }
    std::optional<Obstacle> direct = on_the_way(kind, customer, true);
    return direct && detours_can_be_shorter(problem_) ? on_the_way(kind, customer, false)
                                                      : std::move(direct);
}

std::optional<Obstacle> Obstacles::on_the_way(int kind, int customer, bool direct) {
    const VehicleKind& own = problem_.fleet[kind];
    const Units& units = metadata_.units;
    const Stops& stops = metadata_.stops;
    const auto there = [&](Measure measure) {
        return way(own.start, customer, true, measure, direct);
    };
    const auto onward = [&](Measure measure) {
        return own.open() ? 0 : way(own.end, customer, false, measure, direct);
    };
    const auto any_route = [&] {
        return fmt::format("any route{} that serves {}",
                           metadata_.fleet.empty() ? "" : " of " + metadata_.mention_kind(kind),
                           stops.mention(customer));
    };
    if (problem_.no_road < unlimited || own.max_length < unlimited) {
        const double length = there(distance) + onward(distance);
        if (length == unlimited) {
            const bool outward = there(distance) == unlimited;
            return Obstacle{Obstacle::road, 0,
                            fmt::format("no road leads from {} to {}",
                                        stops.mention(outward ? own.start : customer),
                                        stops.mention(outward ? customer : own.end))};
        }
        if (exceeds(length, own.max_length)) {
            return Obstacle{
                Obstacle::length, length,
                fmt::format("{} has a length of at least {}; {} allowed", any_route(),
                            units.show_distance(length), units.show_distance(own.max_length)),
                length - own.max_length};
        }
    }
    if (problem_.longest_duration(own) == unlimited && problem_.windows.empty()) {
        return std::nullopt;
    }
    const double duration = there(time) + problem_.service[customer] + onward(time);
    if (exceeds(duration, own.max_duration)) {
        return Obstacle{Obstacle::duration, duration,
                        fmt::format("{} takes at least {} with service; {} allowed", any_route(),
                                    units.show_time(duration), units.show_time(own.max_duration)),
                        duration - own.max_duration};
    }
    return in_time(kind, customer, there(time), onward(time));
}

std::optional<Obstacle> Obstacles::in_time(int kind, int customer, double there,
                                           double onward) const {
    const VehicleKind& own = problem_.fleet[kind];
    const Units& units = metadata_.units;
    const Window hours = problem_.hours(own);
    const Window window = problem_.windows.empty() ? Window{} : problem_.windows[customer];
    const double arrival = hours.ready + there;
    if (exceeds(arrival, window.due)) {
        return Obstacle{
            Obstacle::window, 0,
            fmt::format("{} is due at {}, but {} be there before {}",
                        metadata_.stops.mention(customer), units.show_moment(window.due),
                        metadata_.fleet.empty() ? "no vehicle can"
                                                : metadata_.mention_kind(kind) + " cannot",
                        units.show_moment(arrival)),
            arrival - window.due};
    }
    const double finish = std::max(arrival, window.ready) + problem_.service[customer] + onward;
    if (!exceeds(finish, hours.due)) {
        return std::nullopt;
    }
    const std::string stop = metadata_.stops.mention(customer);
    return Obstacle{
        Obstacle::end, 0,
        fmt::format("{} cannot be {} before {}, but {} at {}",
                    metadata_.fleet.empty()
                        ? "a vehicle that serves " + stop
                        : fmt::format("with {}, {}", stop, metadata_.mention_kind(kind)),
                    own.end == own.start ? "back" : "done", units.show_moment(finish),
                    hours.due == own.shift.due ? "its shift ends"
                                               : metadata_.stops.mention(own.end) + " closes",
                    units.show_moment(hours.due)),
        finish - hours.due};
}

// By Dijkstra's algorithm, on a complete graph.
double Obstacles::way(int place, int customer, bool outward, Measure measure, bool direct) {
    const auto arc = [&](int near, int far) {
        const auto [from, to] = outward ? std::pair(near, far) : std::pair(far, near);
        return !problem_.has_road(from, to) ? unlimited
               : measure == distance ? problem_.metric(from, to)
                                     : problem_.service[near] + problem_.travel_time(from, to);
    };
    if (direct) {
        return arc(place, customer);
    }
    const std::tuple key(place, outward, measure);
    if (!shortest_.contains(key)) {
        if (static_cast<double>(shortest_.size() + 1) * problem_.nodes() * problem_.nodes() >
            most_arcs_tried) {
            return 0;
        }
        std::vector<double>& ways = shortest_[key] = std::vector(problem_.nodes(), unlimited);
        ways[place] = 0;
        std::vector<int> waiting(problem_.customers());
        std::iota(waiting.begin(), waiting.end(), 1);
        for (int settled = place; !waiting.empty(); waiting.pop_back()) {
            for (const int node : waiting) {
                ways[node] = std::min(ways[node], ways[settled] + arc(settled, node));
            }
            std::iter_swap(
                std::ranges::min_element(waiting, {}, [&](int node) { return ways[node]; }),
                waiting.end() - 1);
            settled = waiting.back();
        }
    }
    return shortest_[key][customer];
}

}  // namespace routing
