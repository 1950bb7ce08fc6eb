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

// Runs `check` on a problem of each kind, and names the kind if it fails. Timed ones are all
// closed.
void for_each_kind(int customers,
                   const std::function<void(const Kind&, const Instance&, jm::Random&)>& check,
                   bool timed = false);

// What the routes add to having none, with the excess over `ceiling`.
CostDelta recompute(const Instance& instance, const Routes& routes, double ceiling = 0);
bool serves_each_once(const Routes& routes, int customers);

}  // namespace routing::cases
