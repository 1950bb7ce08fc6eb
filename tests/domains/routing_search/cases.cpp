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

double violation_of(const Instance& instance, int kind, const std::vector<int>& route,
                    const Drive& drive) {
    const Problem& problem = instance.problem();
    const VehicleType& type = instance.type_of_kind(kind);
    Load load = 0;
    SideLoads::Sums sums;
    for (const int customer : route) {
        load += problem.loads[0][customer];
        for (std::size_t further = 1; further < problem.loads.size(); ++further) {
            sums.loads[further - 1] += problem.loads[further][customer];
        }
        sums.barred += problem.fleet[kind].may_serve(customer) ? 0 : 1;
    }
    const double late = drive.lateness + type.hours.overtime(drive.duration);
    return type.violation({drive.length, load, drive.service}) +
           instance.side_loads().violation(sums, type) +
           (instance.timed() ? instance.schedule().violation(late) : 0);
}

}  // namespace

Problem random_problem(const Kind& kind, int customers, jm::Random& random) {
    Problem problem;
    problem.metric = random_metric(kind.map, customers + 1, random);
    VehicleKind& vehicle = problem.fleet.emplace_back();
    vehicle.end = kind.open ? open_end : depot;
    vehicle.fixed_cost = kind.open || kind.timed ? 1000 : 0;
    vehicle.capacities = {30};
    problem.loads = {{0}};
    problem.service = {0};
    double farthest = 1;
    for (int customer = 1; customer <= customers; ++customer) {
        problem.loads[0].push_back(kind.limit == Kind::no_demands ? 0 : random.between(0, 10));
        problem.service.push_back(kind.limit == Kind::duration ? random.uniform(0, 1) : 0);
        farthest = std::max(farthest, problem.metric(0, customer) + problem.metric(customer, 0));
    }
    if (kind.limit == Kind::length) {
        vehicle.max_length = farthest * 1.1;
    } else if (kind.limit == Kind::duration) {
        vehicle.max_duration = farthest + 2;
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

void for_each_kind(int customers, const Check& check, bool timed) {
    jm::Random random(customers);
    for (int map = 0; map <= static_cast<int>(Map::huge); ++map) {
        for (const bool open : {false, true}) {
            for (const auto limit :
                 {Kind::capacity, Kind::length, Kind::duration, Kind::no_demands, Kind::fleet}) {
                SCOPED_TRACE(testing::Message() << customers << " customers, map " << map
                                                << ", open " << open << ", limit " << limit);
                const Kind kind{static_cast<Map>(map), open, limit, timed};
                check(kind, Instance(random_problem(kind, customers, random)), random);
                if (testing::Test::HasFailure()) {
                    return;
                }
            }
        }
    }
}

RoutePlan random_plan(const Problem& problem, jm::Random& random) {
    RoutePlan plan;
    std::vector<int> used(problem.fleet.size());
    for (std::vector<int>& route : random_routes(problem.customers(), random)) {
        std::erase_if(route,
                      [&](int stop) { return problem.optional(stop) && random.chance(0.3); });
        const int kind = random.below(static_cast<int>(problem.fleet.size()));
        if (route.empty()) {
            continue;
        }
        if (used[kind]++ < problem.fleet[kind].count &&
            std::ssize(plan.routes) < problem.max_vehicles) {
            plan.routes.push_back(route);
            plan.kinds.push_back(kind);
        } else {
            std::vector<int>& other = plan.routes[random.below(plan.routes.size())];
            other.insert(other.end(), route.begin(), route.end());
        }
    }
    return plan;
}

// Each stop bounds the departure from above, and the end from below.
Drive::Drive(const Problem& problem, const VehicleKind& kind, const std::vector<int>& route) {
    const auto window = [&](int node) {
        return problem.windows.empty() ? Window{} : problem.windows[node];
    };
    const double ready = std::max(kind.shift.ready, window(kind.start).ready);
    double busy = 0;
    double latest_departure = unlimited;
    double time = ready;
    double warped_time = ready;
    const auto reach = [&](double lead, Window open) {
        const double due = open.due * limit_slack;
        busy += lead;
        time = std::max(time + lead, open.ready);
        latest_departure = std::min(latest_departure, due - busy);
        lateness += std::max(warped_time + lead - due, 0.0);
        warped_time = std::min(std::max(warped_time + lead, open.ready), due);
    };
    int last = kind.start;
    const auto go = [&](int node, Window open) {
        length += problem.metric(last, node);
        service += problem.service[node];
        feasible = feasible && problem.has_road(last, node);
        reach(problem.service[last] + problem.travel_time(last, node), open);
        last = node;
    };
    for (const int customer : route) {
        go(customer, window(customer));
        feasible = feasible && kind.may_serve(customer);
    }
    if (kind.open()) {
        reach(problem.service[last], {0, kind.shift.due});
    } else {
        go(kind.end, {0, std::min(kind.shift.due, window(kind.end).due)});
    }
    duration = std::max(busy, time - std::max(latest_departure, ready));
    cost = kind.fixed_cost + kind.distance_cost * length;
    workload = problem.workload_per_time > 0 ? problem.workload_per_time * duration : length;
    feasible =
        feasible && lateness == 0 && duration <= kind.max_duration && length <= kind.max_length;
    for (std::size_t load = 0; load < problem.loads.size(); ++load) {
        Load sum = 0;
        for (const int customer : route) {
            sum += problem.loads[load][customer];
        }
        feasible = feasible && sum <= kind.capacities[load];
    }
}

CostDelta recompute(const Instance& instance, const RoutePlan& plan, double ceiling) {
    const Problem& problem = instance.problem();
    CostDelta sum;
    std::vector<bool> served(problem.nodes());
    for (std::size_t slot = 0; slot < plan.routes.size(); ++slot) {
        const std::vector<int>& route = plan.routes[slot];
        if (route.empty()) {
            continue;
        }
        const int kind = plan.kinds.empty() ? 0 : plan.kinds[slot];
        const Drive drive(problem, problem.fleet[kind], route);
        sum.cost += drive.cost;
        sum.violation += violation_of(instance, kind, route, drive);
        sum.excess += std::max(drive.workload - ceiling, 0.0);
        ++sum.vehicles;
        for (const int customer : route) {
            served[customer] = true;
        }
    }
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        sum.cost += !served[customer] && problem.optional(customer) ? problem.penalty(customer) : 0;
    }
    return sum;
}

bool is_solution(const Problem& problem, const RoutePlan& plan) {
    std::vector<int> listed = plan.unserved;
    for (const std::vector<int>& route : plan.routes) {
        listed.insert(listed.end(), route.begin(), route.end());
    }
    std::ranges::sort(listed);
    std::vector<int> all(problem.customers());
    std::iota(all.begin(), all.end(), 1);
    bool within_counts = std::ssize(plan.routes) <= problem.max_vehicles;
    for (int kind = 0; kind < std::ssize(problem.fleet); ++kind) {
        within_counts =
            within_counts && std::ranges::count(plan.kinds, kind) <= problem.fleet[kind].count;
    }
    return listed == all && within_counts &&
           std::ranges::all_of(plan.unserved, [&](int stop) { return problem.optional(stop); });
}

}  // namespace routing::cases
