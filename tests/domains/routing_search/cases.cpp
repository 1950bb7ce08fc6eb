#include "cases.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace routing::cases {
namespace {

geometry::Metric random_metric(Map map, int nodes, jm::Random& random) {
    using geometry::Formula;
    if (map == Map::one_way) {
        std::vector<double> weights(nodes * nodes);
        std::ranges::generate(weights, [&] { return random.uniform(1, 100); });
        return {nodes, weights};
    }
    std::vector<geometry::Point> points(nodes);
    for (geometry::Point& point : points) {
        point = {random.uniform(0, 80), random.uniform(0, 80)};
        if (map == Map::coincident) {
            point = {std::floor(point.x / 40), 0};
        } else if (map == Map::villages) {
            point = {point.x / 20 + (random.chance(0.5) ? 70 : 0), point.y / 20};
        } else if (map == Map::town) {
            point = {11 + point.x / 200, 48 + point.y / 200};
        } else if (map == Map::huge && random.chance(0.2)) {
            point.x *= 1e12;
        }
    }
    const Formula formula = map == Map::town || map == Map::globe ? Formula::great_circle
                            : map == Map::grid                    ? Formula::manhattan
                                                                  : Formula::euclidean;
    return {formula, points,
            map == Map::rounded ? geometry::Rounding::nearest : geometry::Rounding::none};
}

// A late vehicle goes on from the time at which it was due.
double lateness(const Problem& problem, std::vector<int> route) {
    route.push_back(depot);
    double late = 0;
    double time = problem.windows[depot].ready;
    for (int last = depot; const int node : route) {
        const double due = problem.windows[node].due * limit_slack;
        time += problem.service[last] + problem.metric(last, node);
        late += std::max(time - due, 0.0);
        time = std::clamp(time, problem.windows[node].ready, due);
        last = node;
    }
    return late;
}

// What waiting adds beyond the limit, where the depot's hours are not the tighter one. Each stop
// bounds the departure from above, and the return from below.
double overtime(const Problem& problem, std::vector<int> route) {
    const Window& day = problem.windows[depot];
    if (problem.max_duration >= day.due - day.ready) {
        return 0;
    }
    route.push_back(depot);
    double busy = 0;
    double latest_departure = day.due * limit_slack;
    double time = day.ready;
    for (int last = depot; const int node : route) {
        const double lead = problem.service[last] + problem.metric(last, node);
        busy += lead;
        time = std::max(time + lead, problem.windows[node].ready);
        latest_departure =
            std::min(latest_departure, problem.windows[node].due * limit_slack - busy);
        last = node;
    }
    return std::max(time - latest_departure - std::max(problem.max_duration * limit_slack, busy),
                    0.0);
}

}  // namespace

Problem random_problem(const Kind& kind, int customers, jm::Random& random) {
    Problem problem;
    problem.metric = random_metric(kind.map, customers + 1, random);
    problem.open = kind.open;
    problem.vehicle_cost = kind.open || kind.timed ? 1000 : 0;
    problem.capacity = 30;
    problem.demands = {0};
    problem.service = {0};
    double farthest = 1;
    for (int customer = 1; customer <= customers; ++customer) {
        problem.demands.push_back(kind.limit == Kind::no_demands ? 0 : random.between(0, 10));
        problem.service.push_back(kind.limit == Kind::duration ? random.uniform(0, 1) : 0);
        farthest = std::max(farthest, problem.metric(0, customer) + problem.metric(customer, 0));
    }
    if (kind.limit == Kind::length) {
        problem.max_length = farthest * 1.1;
    } else if (kind.limit == Kind::duration) {
        problem.max_duration = farthest + 2;
    } else if (kind.limit == Kind::fleet) {
        problem.max_vehicles = 1 + customers / 5;
    }
    for (int node = 0; kind.timed && node <= customers; ++node) {
        const double ready = node == depot ? farthest / 10 : random.uniform(0, 2 * farthest);
        const double width = farthest * (node == depot ? 3 : random.uniform(0, 1));
        problem.windows.push_back({ready, random.chance(0.2) ? unlimited : ready + width});
    }
    return problem;
}

Routes random_routes(int customers, jm::Random& random) {
    std::vector<int> order(customers);
    std::iota(order.begin(), order.end(), 1);
    random.shuffle(order);
    Routes routes;
    for (const int customer : order) {
        if (routes.empty() || random.chance(0.2)) {
            routes.emplace_back();
        }
        routes.back().push_back(customer);
    }
    return routes;
}

void for_each_kind(int customers,
                   const std::function<void(const Kind&, const Instance&, jm::Random&)>& check,
                   bool timed) {
    jm::Random random(customers);
    for (int map = 0; map <= static_cast<int>(Map::huge); ++map) {
        for (const bool open : {false, true}) {
            for (const auto limit :
                 {Kind::capacity, Kind::length, Kind::duration, Kind::no_demands, Kind::fleet}) {
                SCOPED_TRACE(testing::Message() << customers << " customers, map " << map
                                                << ", open " << open << ", limit " << limit);
                const Kind kind{static_cast<Map>(map), open && !timed, limit, timed};
                check(kind, Instance(random_problem(kind, customers, random)), random);
                if (testing::Test::HasFailure()) {
                    return;
                }
            }
        }
    }
}

CostDelta recompute(const Instance& instance, const Routes& routes, double ceiling) {
    const Problem& problem = instance.problem();
    CostDelta sum;
    for (const std::vector<int>& route : routes) {
        if (route.empty()) {
            continue;
        }
        Usage usage{problem.open ? 0 : problem.metric(route.back(), depot)};
        for (std::size_t at = 0; at < route.size(); ++at) {
            usage.length += problem.metric(at > 0 ? route[at - 1] : depot, route[at]);
            usage.load += problem.demands[route[at]];
            usage.service += problem.service[route[at]];
        }
        sum.length += usage.length;
        sum.violation += instance.violation(usage);
        sum.violation +=
            instance.windowed()
                ? instance.schedule().violation(lateness(problem, route) + overtime(problem, route))
                : 0;
        sum.excess += std::max(usage.length - ceiling, 0.0);
        ++sum.vehicles;
    }
    return sum;
}

bool serves_each_once(const Routes& routes, int customers) {
    std::vector<int> served;
    for (const std::vector<int>& route : routes) {
        served.insert(served.end(), route.begin(), route.end());
    }
    std::ranges::sort(served);
    std::vector<int> all(customers);
    std::iota(all.begin(), all.end(), 1);
    return served == all;
}

}  // namespace routing::cases
