#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "cases.hpp"

namespace routing::cases {
namespace {

constexpr int kinds = 3;

void add_stops(Problem& problem, unsigned features, jm::Random& random) {
    const auto has = [&](Feature feature) { return (features & feature) != 0; };
    problem.loads.assign(has(several_loads) ? 3 : 1, std::vector<Load>(problem.nodes()));
    problem.service.resize(problem.nodes());
    problem.penalties.resize(has(optional_stops) ? problem.nodes() : 0, unlimited);
    problem.windows.resize(has(time_windows) ? problem.nodes() : 0, {10, 450});
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        for (std::vector<Load>& demands : problem.loads) {
            demands[customer] = random.between(1, 10);
        }
        problem.service[customer] = random.uniform(0, 10);
        if (has(optional_stops) && random.chance(0.7)) {
            problem.penalties[customer] = random.chance(0.2) ? 1e4 : random.uniform(0, 100);
        }
        if (has(time_windows)) {
            const double ready = random.uniform(0, 200);
            problem.windows[customer] = {ready, std::max(ready, 80.0) + random.uniform(20, 150)};
        }
    }
}

void add_fleet(Problem& problem, unsigned features, jm::Random& random) {
    const auto has = [&](Feature feature) { return (features & feature) != 0; };
    const auto any_depot = [&] {
        const int number = random.below(problem.depots);
        return number == 0 ? depot : problem.customers() + number;
    };
    const bool all_open = random.chance(0.5);
    const double fixed_cost = random.chance(0.5) ? 0 : random.chance(0.5) ? 30 : 1000;
    for (int number = 0; number < kinds; ++number) {
        VehicleKind& kind = problem.fleet.emplace_back();
        kind.count = 1 + problem.customers() / 8 + random.below(2);
        for (std::size_t load = 0; load < problem.loads.size(); ++load) {
            kind.capacities.push_back(has(mixed_fleet) ? random.between(10, 30) : 20);
        }
        kind.fixed_cost = fixed_cost * (has(mixed_fleet) ? random.uniform(0.5, 1) : 1);
        kind.distance_cost = has(mixed_fleet) ? random.uniform(0.5, 2) : 1;
        kind.start = any_depot();
        kind.end = has(open_routes) && (all_open || number == 0) ? open_end : any_depot();
        if (has(shifts)) {
            kind.shift = {random.uniform(0, 60), random.uniform(250, 400)};
            kind.max_duration = random.uniform(150, 300);
            kind.max_length = random.chance(0.3) ? 160 : unlimited;
        }
        kind.barred.resize(has(skills) ? problem.nodes() : 0);
        for (int customer = 1; has(skills) && customer <= problem.customers(); ++customer) {
            kind.barred[customer] = customer % kinds != number && random.chance(0.4);
        }
    }
    if (random.chance(0.2)) {
        problem.max_vehicles = 2 + problem.customers() / 3;
    }
}

using Front = std::vector<std::array<double, 2>>;

void keep_best(Front& front) {
    std::ranges::sort(front);
    double least = unlimited;
    std::erase_if(front, [&](const auto& point) {
        return point[1] >= std::exchange(least, std::min(least, point[1]));
    });
}

// Of one vehicle, over the orders of a set of customers.
Front front_of_route(const Problem& problem, const VehicleKind& kind, unsigned set) {
    std::vector<int> route;
    for (int customer = 1; customer <= problem.customers(); ++customer) {
        if ((set >> (customer - 1) & 1U) != 0) {
            route.push_back(customer);
        }
    }
    Front front;
    do {
        if (const Drive drive(problem, kind, route); drive.feasible) {
            front.push_back({drive.cost, drive.workload});
        }
    } while (std::ranges::next_permutation(route).found);
    keep_best(front);
    return front;
}

// Lets one more vehicle serve any further customers. The fronts are by the number of vehicles used,
// and by the set served.
void add_vehicle(std::vector<std::vector<Front>>& fronts, const std::vector<Front>& routes) {
    for (std::size_t used = fronts.size() - 1; used > 0; --used) {
        for (unsigned set = 1; set < routes.size(); ++set) {
            for (unsigned own = set; own > 0; own = (own - 1) & set) {
                for (const auto& [cost, workload] : routes[own]) {
                    for (const auto& rest : fronts[used - 1][set ^ own]) {
                        fronts[used][set].push_back({cost + rest[0], std::max(workload, rest[1])});
                    }
                }
            }
            keep_best(fronts[used][set]);
        }
    }
}

}  // namespace

Problem fleet_problem(unsigned features, int customers, jm::Random& random) {
    Problem problem;
    problem.depots = (features & several_depots) != 0 ? 3 : 1;
    std::vector<geometry::Point> points(customers + problem.depots);
    for (geometry::Point& point : points) {
        point = {random.uniform(0, 60), random.uniform(0, 60)};
    }
    problem.metric = {geometry::Formula::euclidean, points};
    std::vector<int> nodes(points.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    if ((features & time_matrix) != 0) {
        problem.times = geometry::Metric::among(nodes, [&](int from, int to) {
            return problem.metric(from, to) * random.uniform(0.5, 1.5);
        });
    }
    if ((features & missing_roads) != 0) {
        problem.metric = geometry::Metric::among(nodes, [&](int from, int to) {
            return from != to && random.chance(0.15) ? unlimited : problem.metric(from, to);
        });
    }
    problem.close_missing_roads();
    add_stops(problem, features, random);
    add_fleet(problem, features, random);
    return problem;
}

void for_some_fleets(int count, int customers, const Check& check) {
    jm::Random random(customers);
    for (int made = 0; made < count && !testing::Test::HasFailure(); ++made) {
        // Two draws together also give combinations of few features.
        const auto draw = [&] { return random.below(all_features + 1U); };
        const unsigned features =
            made == 0 ? all_features : draw() & (made % 2 == 0 ? draw() : ~0U);
        SCOPED_TRACE(testing::Message() << customers << " customers, features " << features);
        Problem problem = fleet_problem(features, customers, random);
        problem.workload_per_time = random.chance(0.2) ? 2 : 0;
        check({}, Instance(problem), random);
    }
}

Front exact_front(const Problem& problem) {
    const unsigned sets = 1U << problem.customers();
    const int most = std::min(problem.customers(), problem.max_vehicles);
    std::vector<std::vector<Front>> fronts(most + 1, std::vector<Front>(sets));
    fronts[0][0] = {{0, 0}};
    for (const VehicleKind& kind : problem.fleet) {
        std::vector<Front> routes(sets);
        for (unsigned set = 1; set < sets; ++set) {
            routes[set] = front_of_route(problem, kind, set);
        }
        for (int vehicle = 0; vehicle < std::min(kind.count, most); ++vehicle) {
            add_vehicle(fronts, routes);
        }
    }
    Front front;
    for (unsigned set = 0; set < sets; ++set) {
        double penalties = 0;
        for (int customer = 1; customer <= problem.customers(); ++customer) {
            penalties += (set >> (customer - 1) & 1U) == 0 ? problem.penalty(customer) : 0;
        }
        for (int used = 0; used <= most && penalties < unlimited; ++used) {
            for (const auto& [cost, workload] : fronts[used][set]) {
                front.push_back({cost + penalties, workload});
            }
        }
    }
    keep_best(front);
    return front;
}

}  // namespace routing::cases
