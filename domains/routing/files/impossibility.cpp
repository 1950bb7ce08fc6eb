#include "routing/files/impossibility.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "formats/text.hpp"
#include "routing/files/obstacles.hpp"
#include "routing/files/trip.hpp"

namespace routing {
namespace {

std::string unservable_stop(const Problem& problem, const Metadata& metadata) {
    Obstacles obstacles(problem, metadata);
    std::optional<Obstacle> worst;
    std::vector<std::string> others;
    int chosen = depot;
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        if (auto own = problem.optional(customer) ? std::nullopt : obstacles.of(customer)) {
            int passed = customer;
            if (!worst ||
                std::pair(own->rule, -own->amount) < std::pair(worst->rule, -worst->amount)) {
                worst = std::move(own);
                std::swap(chosen, passed);
            }
            if (passed != depot) {
                others.push_back(formats::shortened(metadata.stops.name(passed), 40));
            }
        }
    }
    return !worst ? ""
                  : worst->sentence +
                        (others.empty() ? "" : ".\n  Nor can these be served: " + some_of(others));
}

// Some kinds of vehicle, with the required stops that no other kind may serve.
class Group {
public:
    Group(const Problem& problem, const Metadata& metadata, const std::vector<bool>& members,
          std::vector<int> customers)
        : problem_(problem), metadata_(metadata), customers_(std::move(customers)) {
        double vehicles = 0;
        for (int kind = 0; kind < std::ssize(members); ++kind) {
            if (members[kind]) {
                kinds_.push_back(kind);
                vehicles += problem.fleet[kind].count;
            }
            whole_ = whole_ && (members[kind] || problem.fleet[kind].count == 0);
        }
        vehicles_ = static_cast<int>(std::min<double>(vehicles, problem.max_vehicles));
    }

    std::string shortfall() const {
        if (vehicles_ >= std::ssize(customers_)) {
            return "";
        }
        std::string reason;
        for (std::size_t load = 0; load < problem_.loads.size() && reason.empty(); ++load) {
            reason = small_vehicles(load);
        }
        reason = reason.empty() && !problem_.windows.empty() ? clashing_stops() : reason;
        reason = reason.empty() && !metadata_.fleet.empty() ? long_service() : reason;
        if (reason.empty() || whole_) {
            return reason;
        }
        std::vector<std::string> vehicles(kinds_.size());
        std::ranges::transform(kinds_, vehicles.begin(),
                               [&](int kind) { return metadata_.mention_kind(kind); });
        return fmt::format("only {} may serve the stops {}, and {}", some_of(vehicles),
                           some_of(names_of(customers_)), reason);
    }

private:
    std::vector<std::string> names_of(const std::vector<int>& customers) const {
        std::vector<std::string> names(customers.size());
        std::ranges::transform(customers, names.begin(), [&](int node) {
            return formats::shortened(metadata_.stops.name(node), 40);
        });
        return names;
    }

    // The most that the vehicles can have of something together.
    template <class Amount>
    double together(const Amount& amount) const {
        std::vector<int> kinds = kinds_;
        std::ranges::sort(kinds, std::greater(),
                          [&](int kind) { return amount(problem_.fleet[kind]); });
        double sum = 0;
        for (int left = vehicles_; const int kind : kinds) {
            const int count = std::min(left, problem_.fleet[kind].count);
            sum += count > 0 ? count * amount(problem_.fleet[kind]) : 0;
            left -= count;
        }
        return sum;
    }

    std::string small_vehicles(std::size_t load) const {
        const Units& units = metadata_.units;
        std::vector<Load> demands(customers_.size());
        std::ranges::transform(customers_, demands.begin(),
                               [&](int node) { return problem_.loads[load][node]; });
        const Load total = std::accumulate(demands.begin(), demands.end(), Load{0});
        const Load first = problem_.fleet[kinds_.front()].capacities[load];
        const double room = together(
            [&](const VehicleKind& kind) { return static_cast<double>(kind.capacities[load]); });
        if (static_cast<double>(total) > room) {
            return kinds_.size() == 1
                       ? fmt::format("demand {} needs {} vehicles of {}; {} allowed",
                                     units.show_load(total, load), 1 + (total - 1) / first,
                                     units.load(first, load), vehicles_)
                       : fmt::format(
                             "demand {} is more than the {} that the {} vehicles hold together",
                             units.show_load(total, load),
                             units.load(static_cast<Load>(room), load), vehicles_);
        }
        // A vehicle takes only so many of the heaviest stops.
        std::ranges::sort(demands, std::greater());
        for (Load count = 1; count <= std::ssize(demands) && demands[count - 1] > 0; ++count) {
            const Load least = demands[count - 1];
            if (count < std::ssize(demands) && demands[count] == least) {
                continue;
            }
            const double taken = together([&](const VehicleKind& kind) {
                const Load each = kind.capacities[load] / least;
                return static_cast<double>(each);
            });
            if (static_cast<double>(count) > taken) {
                return fmt::format(
                    "{} stops have a demand of {} or more, and {}", count,
                    units.show_load(least, load),
                    kinds_.size() == 1
                        ? fmt::format("a vehicle of {} takes {} of them, so they need {} vehicles; "
                                      "{} allowed",
                                      units.load(first, load), first / least,
                                      1 + (count - 1) / (first / least), vehicles_)
                        : fmt::format("the {} vehicles take only {} of them", vehicles_, taken));
            }
        }
        return "";
    }

    std::string long_service() const {
        double service = 0;
        for (const int customer : customers_) {
            service += problem_.service[customer];
        }
        const double time = together([&](const VehicleKind& kind) {
            return std::max(problem_.longest_duration(kind), 0.0);
        });
        return !exceeds(service, time * (1 + 1e-9))
                   ? ""
                   : fmt::format(
                         "the service times add up to {}, but the shifts and max_duration allow {} "
                         "in all",
                         metadata_.units.show_time(service), metadata_.units.show_time(time));
    }

    // Looks for more stops than vehicles, of which no two can share one. Each attempt gathers them
    // greedily, from a later time on.
    std::string clashing_stops() const {
        const bool direct = !detours_can_be_shorter(problem_);
        const auto cannot_follow = [&](int from, int to) {
            return exceeds(problem_.windows[from].ready + problem_.service[from] +
                               (direct ? problem_.metric(from, to) : 0),
                           problem_.windows[to].due);
        };
        std::vector<int> by_due = customers_;
        std::ranges::stable_sort(by_due, {}, [&](int node) { return problem_.windows[node].due; });
        int comparisons_left = whole_ ? 3'000'000 : 50'000;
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
            if (std::ssize(clashing) > vehicles_) {
                return fmt::format(
                    "the windows of {} stops ({}) let no vehicle serve two of them, so they need "
                    "as "
                    "many vehicles; {} allowed",
                    clashing.size(), some_of(names_of(clashing), 20), vehicles_);
            }
        }
        return "";
    }

    const Problem& problem_;
    const Metadata& metadata_;
    std::vector<int> kinds_;
    std::vector<int> customers_;
    int vehicles_ = 0;
    bool whole_ = true;  // It is all of the fleet.
};

// Tries the kinds that may serve each stop, the fewest first, and then the whole fleet.
std::string small_fleet(const Problem& problem, const Metadata& metadata) {
    constexpr std::size_t most_groups = 100;
    using Members = std::vector<bool>;
    const auto members_for = [&](int customer) {
        Members members(problem.fleet.size());
        for (std::size_t kind = 0; kind < members.size(); ++kind) {
            members[kind] =
                problem.fleet[kind].count > 0 && problem.fleet[kind].may_serve(customer);
        }
        return members;
    };
    std::map<Members, std::vector<int>> alike;
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        if (!problem.optional(customer)) {
            alike[members_for(customer)].push_back(customer);
        }
    }
    std::vector<Members> groups;
    std::ranges::transform(alike, std::back_inserter(groups),
                           [](const auto& entry) { return entry.first; });
    std::ranges::stable_sort(groups, {},
                             [](const Members& own) { return std::ranges::count(own, true); });
    groups.resize(std::min(groups.size(), most_groups));
    if (!alike.contains(members_for(depot)) || alike.size() > most_groups) {
        groups.push_back(members_for(depot));
    }
    for (const Members& group : groups) {
        std::vector<int> customers;
        for (const auto& [members, own] : alike) {
            if (std::ranges::equal(members, group, std::less_equal<bool>())) {
                customers.insert(customers.end(), own.begin(), own.end());
            }
        }
        std::ranges::sort(customers);
        if (std::string reason = Group(problem, metadata, group, std::move(customers)).shortfall();
            !reason.empty()) {
            return reason;
        }
    }
    return "";
}

std::string short_routes(const Instance& instance, const Units& units) {
    const Problem& problem = instance.problem();
    const VehicleKind& kind = problem.fleet.front();
    const int vehicles = std::min(problem.max_vehicles, kind.count);
    if (problem.fleet.size() > 1 || !problem.penalties.empty() ||
        instance.min_vehicles() <= vehicles) {
        return "";
    }
    std::string limits;
    if (kind.max_length < unlimited) {
        limits = "length " + units.show_distance(kind.max_length);
    }
    if (const double duration = problem.longest_duration(kind); duration < unlimited) {
        limits += (limits.empty() ? "duration " : " and duration ") + units.show_time(duration);
    }
    return fmt::format(
        "even if each of the {} stops is reached from its nearest neighbour, they need {} routes "
        "of {}; {} allowed",
        problem.customers(), instance.min_vehicles(), limits, vehicles);
}

}  // namespace

std::string why_impossible(const Problem& problem, const Metadata& metadata) {
    const std::string reason = unservable_stop(problem, metadata);
    return reason.empty() ? small_fleet(problem, metadata) : reason;
}

std::string why_impossible(const Instance& instance, const Metadata& metadata) {
    return short_routes(instance, metadata.units);
}

}  // namespace routing
