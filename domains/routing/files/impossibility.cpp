#include "routing/files/impossibility.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "formats/limits.hpp"
#include "formats/text.hpp"
#include "routing/files/trip.hpp"

namespace routing {
namespace {

std::string heavy_stop(const Problem& problem, const Metadata& metadata) {
    const auto heaviest = std::ranges::max_element(problem.demands);
    if (*heaviest <= problem.capacity) {
        return "";
    }
    return fmt::format("{} has a demand of {}, but a vehicle holds {}",
                       metadata.stops.mention(static_cast<int>(heaviest - problem.demands.begin())),
                       metadata.units.show_load(*heaviest),
                       metadata.units.show_load(problem.capacity));
}

std::string small_fleet(const Problem& problem, const Units& units) {
    std::vector<Load> demands = problem.demands;
    const Load total = std::accumulate(demands.begin(), demands.end(), Load{0});
    if (total == 0) {
        return "";
    }
    const std::string capacity = units.show_load(problem.capacity);
    if (const Load needed = 1 + (total - 1) / problem.capacity; needed > problem.max_vehicles) {
        return fmt::format("demand {} needs {} vehicles of {}; {} allowed", units.show_load(total),
                           needed, capacity, problem.max_vehicles);
    }
    // A vehicle takes only so many of the heaviest stops.
    std::ranges::sort(demands, std::greater());
    for (Load count = 1; demands[count - 1] > 0; ++count) {
        const Load each = problem.capacity / demands[count - 1];
        if (const Load needed = 1 + (count - 1) / each; needed > problem.max_vehicles) {
            return fmt::format(
                "{} stops have a demand of {} or more, and a vehicle of {} takes {} of them, so "
                "they need {} vehicles; {} allowed",
                count, units.show_load(demands[count - 1]), capacity, each, needed,
                problem.max_vehicles);
        }
    }
    return "";
}

// Dijkstra's algorithm from the depot, on a complete graph.
template <class Arc>
std::vector<double> shortest_ways(int nodes, const Arc& arc) {
    std::vector<double> ways(nodes, unlimited);
    ways[depot] = 0;
    std::vector<int> waiting(nodes);
    std::iota(waiting.begin(), waiting.end(), 0);
    while (!waiting.empty()) {
        std::iter_swap(std::ranges::min_element(waiting, {}, [&](int node) { return ways[node]; }),
                       waiting.end() - 1);
        const int settled = waiting.back();
        waiting.pop_back();
        for (const int node : waiting) {
            ways[node] = std::min(ways[node], ways[settled] + arc(settled, node));
        }
    }
    return ways;
}

bool detours_can_be_shorter(const geometry::Metric& metric) {
    return metric.formula() == geometry::Formula::matrix ||
           metric.rounding() == geometry::Rounding::nearest ||
           metric.rounding() == geometry::Rounding::down ||
           metric.rounding() == geometry::Rounding::dimacs;
}

struct Reach {
    int customer = depot;
    double amount = 0;
};

// The customer whose shortest possible route is longest, if that is beyond the limit.
std::optional<Reach> out_of_reach(const Problem& problem, double limit, bool with_service) {
    const int nodes = problem.metric.size();
    const auto service = [&](int node) { return with_service ? problem.service[node] : 0; };
    const auto out = [&](int from, int to) { return problem.metric(from, to) + service(to); };
    const auto back = [&](int to, int from) {
        return problem.open ? 0 : problem.metric(from, to) + service(to);
    };
    const auto farthest = [&](const auto& amount) {
        Reach reach;
        for (int customer = 1; customer < nodes; ++customer) {
            reach = amount(customer) > reach.amount ? Reach{customer, amount(customer)} : reach;
        }
        return exceeds(reach.amount, limit) ? std::optional(reach) : std::nullopt;
    };
    const auto direct = farthest([&](int node) { return out(depot, node) + back(depot, node); });
    if (!direct || !detours_can_be_shorter(problem.metric)) {
        return direct;
    }
    if (nodes > formats::max_matrix_nodes) {
        return std::nullopt;  // The proof would take too long.
    }
    const std::vector<double> there = shortest_ways(nodes, out);
    const std::vector<double> home = shortest_ways(nodes, back);
    return farthest([&](int node) { return there[node] + home[node]; });
}

std::string remote_stop(const Problem& problem, const Metadata& metadata) {
    const Units& units = metadata.units;
    if (const auto reach = out_of_reach(problem, problem.max_length, false)) {
        return fmt::format("any route that serves {} has a length of at least {}; {} allowed",
                           metadata.stops.mention(reach->customer),
                           units.show_distance(reach->amount),
                           units.show_distance(problem.max_length));
    }
    if (const auto reach = out_of_reach(problem, problem.max_duration, true)) {
        return fmt::format("any route that serves {} takes at least {} with service; {} allowed",
                           metadata.stops.mention(reach->customer), units.show_time(reach->amount),
                           units.show_time(problem.max_duration));
    }
    return "";
}

// Each stop's earliest service, and the least time from its end to the depot.
std::string late_stop(const Problem& problem, const Metadata& metadata) {
    const int nodes = problem.metric.size();
    const Window& day = problem.windows[depot];
    const auto out = [&](int from, int to) {
        return problem.service[from] + problem.metric(from, to);
    };
    const auto back = [&](int to, int from) { return out(from, to); };
    const auto first_late = [&](const auto& there, const auto& home) -> std::string {
        const Units& units = metadata.units;
        for (int customer = 1; customer < nodes; ++customer) {
            const Window& window = problem.windows[customer];
            const double arrival = day.ready + there(customer);
            if (exceeds(arrival, window.due)) {
                return fmt::format("{} is due at {}, but no vehicle can be there before {}",
                                   metadata.stops.mention(customer), units.show_moment(window.due),
                                   units.show_moment(arrival));
            }
            const double finish = std::max(arrival, window.ready) + home(customer);
            if (exceeds(finish, day.due)) {
                return fmt::format(
                    "a vehicle that serves {} cannot be back before {}, but the depot closes at {}",
                    metadata.stops.mention(customer), units.show_moment(finish),
                    units.show_moment(day.due));
            }
        }
        return "";
    };
    std::string direct = first_late([&](int node) { return out(depot, node); },
                                    [&](int node) { return out(node, depot); });
    if (direct.empty() || !detours_can_be_shorter(problem.metric)) {
        return direct;
    }
    if (nodes > formats::max_matrix_nodes) {
        return "";  // The proof would take too long.
    }
    const std::vector<double> there = shortest_ways(nodes, out);
    const std::vector<double> home = shortest_ways(nodes, back);
    return first_late([&](int node) { return there[node]; }, [&](int node) { return home[node]; });
}

// Looks for more stops than vehicles, of which no two can share one. Each attempt gathers them
// greedily, from a later time on.
std::string clashing_stops(const Problem& problem, const Metadata& metadata) {
    if (problem.max_vehicles >= problem.customers()) {
        return "";
    }
    const bool direct = !detours_can_be_shorter(problem.metric);
    const auto cannot_follow = [&](int from, int to) {
        return exceeds(problem.windows[from].ready + problem.service[from] +
                           (direct ? problem.metric(from, to) : 0),
                       problem.windows[to].due);
    };
    std::vector<int> by_due(problem.customers());
    std::iota(by_due.begin(), by_due.end(), 1);
    std::ranges::stable_sort(by_due, {}, [&](int node) { return problem.windows[node].due; });
    int comparisons_left = 3'000'000;
    for (auto first = by_due.begin(); first != by_due.end(); ++first) {
        std::vector<int> clashing;
        for (auto next = first; next != by_due.end() && comparisons_left > 0; ++next) {
            if (std::ranges::all_of(clashing, [&](int other) {
                    --comparisons_left;
                    return cannot_follow(other, *next) && cannot_follow(*next, other);
                })) {
                clashing.push_back(*next);
            }
        }
        if (std::ssize(clashing) > problem.max_vehicles) {
            std::string names;
            for (const int customer : clashing) {
                names += (names.empty() ? "" : ", ") + metadata.stops.name(customer);
            }
            return fmt::format(
                "the windows of {} stops ({}) let no vehicle serve two of them, so they need as "
                "many vehicles; {} allowed",
                clashing.size(), formats::shortened(names, 200), problem.max_vehicles);
        }
    }
    return "";
}

std::string short_routes(const Instance& instance, const Units& units) {
    const Problem& problem = instance.problem();
    if (instance.min_vehicles() <= problem.max_vehicles) {
        return "";
    }
    std::string limits;
    if (problem.max_length < unlimited) {
        limits = "length " + units.show_distance(problem.max_length);
    }
    if (const double duration = problem.longest_duration(); duration < unlimited) {
        limits += (limits.empty() ? "duration " : " and duration ") + units.show_time(duration);
    }
    return fmt::format(
        "even if each of the {} stops is reached from its nearest neighbour, they need {} routes "
        "of {}; {} allowed",
        problem.customers(), instance.min_vehicles(), limits, problem.max_vehicles);
}

}  // namespace

std::string why_impossible(const Instance& instance, const Metadata& metadata) {
    const Problem& problem = instance.problem();
    std::string reason = heavy_stop(problem, metadata);
    reason = reason.empty() ? small_fleet(problem, metadata.units) : reason;
    reason = reason.empty() ? remote_stop(problem, metadata) : reason;
    if (instance.windowed()) {
        reason = reason.empty() ? late_stop(problem, metadata) : reason;
        reason = reason.empty() ? clashing_stops(problem, metadata) : reason;
    }
    return reason.empty() ? short_routes(instance, metadata.units) : reason;
}

}  // namespace routing
