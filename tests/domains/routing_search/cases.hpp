// Random problems of every kind, and a valuation that shares no sums with the search.
#pragma once

#include <functional>

#include "routing/search/cost_evaluator.hpp"

namespace routing::cases {

enum class Map { plane, rounded, town, globe, grid, one_way, coincident, villages, huge };

struct Kind {
    Map map = Map::plane;
    bool open = false;
    enum { capacity, length, duration, no_demands, fleet } limit = capacity;
    bool timed = false;
};

Problem random_problem(const Kind& kind, int customers, jm::Random& random);
// Every customer once, with no regard to limits.
Routes random_routes(int customers, jm::Random& random);

// Runs `check` on a problem of each kind, and names the kind if it fails.
using Check = std::function<void(const Kind&, const Instance&, jm::Random&)>;
void for_each_kind(int customers, const Check& check, bool timed = false);

// What a problem may have beyond one depot and alike vehicles, as bits.
enum Feature : unsigned {
    open_routes = 1U << 0,
    time_windows = 1U << 1,
    mixed_fleet = 1U << 2,
    several_depots = 1U << 3,
    several_loads = 1U << 4,
    skills = 1U << 5,
    optional_stops = 1U << 6,
    time_matrix = 1U << 7,
    shifts = 1U << 8,
    missing_roads = 1U << 9,
    all_features = (1U << 10) - 1
};
Problem fleet_problem(unsigned features, int customers, jm::Random& random);
// Runs `check` on so many random combinations of features, the first being all of them.
void for_some_fleets(int count, int customers, const Check& check);
// Within the fleet's counts, but with no regard to other limits.
RoutePlan random_plan(const Problem& problem, jm::Random& random);

// One route, driven stop by stop from the problem alone.
struct Drive {
    Drive(const Problem& problem, const VehicleKind& kind, const std::vector<int>& route);

    double length = 0;
    double service = 0;
    double duration = 0;
    double lateness = 0;  // A late vehicle goes on from the time at which it was due.
    double cost = 0;
    double workload = 0;
    bool feasible = true;
};

// What the plan adds to nothing, with the excess over `ceiling`.
CostDelta recompute(const Instance& instance, const RoutePlan& plan, double ceiling = 0);
// Whether it serves the required customers, none twice, and keeps to the fleet's counts.
bool is_solution(const Problem& problem, const RoutePlan& plan);
// The costs and greatest workloads of the best feasible plans, cheapest first, by trying all plans.
std::vector<std::array<double, 2>> exact_front(const Problem& problem);

}  // namespace routing::cases
