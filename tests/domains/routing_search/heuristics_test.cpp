// The promises that the modern heuristics make to any solver.
#include <gtest/gtest.h>

#include <array>

#include "cases.hpp"
#include "routing/search/engine.hpp"
#include "routing/search/modern.hpp"

namespace routing::cases {
namespace {

const HeuristicSet modern = [] {
    jm::Random random(1);
    return modern_set(random_problem({}, 1, random));
}();

HeuristicSet set_for(const Instance& instance) { return modern_set(instance.problem()); }

std::uint32_t first_of_kind(std::uint32_t kind) {
    return std::ranges::find(modern.heuristics, kind, &jm::Heuristic::kind) -
           modern.heuristics.begin();
}

jm_move move_of(std::uint32_t heuristic, double strength, double penalty_weight) {
    return {sizeof(jm_move), heuristic,      strength, strength,
            jm::infinity,    penalty_weight, nullptr,  nullptr};
}

jm_value apply(Engine& engine, const jm_move& call, Solution& solution,
               const Solution* mate = nullptr) {
    jm_value value{};
    jm::Move move(call, value);
    engine.apply(move, solution, mate != nullptr ? mate : &solution);
    return value;
}

void expect_sound(const Engine& engine, const Instance& instance, const Solution& solution) {
    const RoutePlan plan = engine.plan(solution);
    ASSERT_TRUE(is_solution(instance.problem(), plan));
    const CostDelta truth = recompute(instance, plan);
    ASSERT_EQ(truth.vehicles, solution.size());
    const double cost = truth.cost;
    const jm::Value value = engine.value(solution);
    EXPECT_NEAR(value.objectives[0], cost, 1e-12 * cost);
    EXPECT_NEAR(value.violation, truth.violation, 1e-9 * (1 + truth.violation));
}

void check_heuristics(const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
    const HeuristicSet set = set_for(instance);
    Engine engine(instance, set, {}, random.next());
    Solution solution;
    Solution mate;
    engine.construct(solution, nullptr);
    engine.assign(mate, random_plan(instance.problem(), random));
    expect_sound(engine, instance, solution);
    for (std::uint32_t step = 0; step < 60 && !testing::Test::HasFailure(); ++step) {
        const std::uint32_t heuristic = step % set.heuristics.size();
        SCOPED_TRACE(set.heuristics[heuristic].name);
        const bool strict = random.chance(0.3);
        const double penalty_weight = instance.cost_scale() * random.uniform(0, 3);
        const auto cost_of = [&](const jm::Value& value) {
            return value.objectives[0] +
                   value.violation * (strict ? instance.prohibitive_penalty() : penalty_weight);
        };
        const Routes routes = solution.routes();
        const jm::Value before = engine.value(solution);
        jm_move call =
            move_of(heuristic, random.below(5) / 4.0, strict ? jm::infinity : penalty_weight);
        if ((set.heuristics[heuristic].uses & JM_USES_CUTOFF) != 0 && random.chance(0.7)) {
            call.cutoff = cost_of(before) + instance.cost_scale() * random.uniform(-1, 3);
        }

        const bool abandoned = apply(engine, call, solution, &mate).abandoned != 0;
        expect_sound(engine, instance, solution);
        const jm::Value after = engine.value(solution);
        const double noise = 1e-9 * cost_of(before);
        if (abandoned) {
            EXPECT_EQ(solution.routes(), routes);
        } else if (set.heuristics[heuristic].kind == JM_LOCAL_SEARCH) {
            EXPECT_LE(cost_of(after), cost_of(before) + noise);
        } else {
            EXPECT_LE(cost_of(after), call.cutoff + noise);
        }
        if (strict) {
            EXPECT_LE(after.violation, before.violation * (1 + 1e-9));
        }
    }
}

TEST(ModernHeuristics, KeepTheirPromisesOnOneTwoAndThreeStops) {
    for (const int customers : {1, 2, 3}) {
        for_each_kind(customers, check_heuristics);
    }
}

TEST(ModernHeuristics, KeepTheirPromisesOnLargerProblems) {
    for (const int customers : {9, 40}) {
        for_each_kind(customers, check_heuristics);
    }
}

TEST(ModernHeuristics, KeepTheirPromisesUnderTimeWindows) {
    for (const int customers : {1, 2, 3, 9, 40}) {
        for_each_kind(customers, check_heuristics, true);
    }
}

TEST(ModernHeuristics, KeepTheirPromisesWithFleets) {
    for (const int customers : {1, 2, 3, 9, 40}) {
        for_some_fleets(400 / (customers + 4), customers, check_heuristics);
    }
}

TEST(ModernHeuristics, SavingsJoinOnlyRoutesThatStayOnTime) {
    jm::Random random(1);
    const Instance instance(random_problem({.timed = true}, 200, random));
    Engine engine(instance, set_for(instance), {}, 1);
    Solution solution;
    engine.construct(solution, nullptr);
    EXPECT_LT(solution.size(), 80);
    for (const std::vector<int>& route : solution.routes()) {
        EXPECT_TRUE(route.size() == 1 || recompute(instance, {.routes = {route}}).violation == 0);
    }
}

// Tries every relocation of one customer to behind another.
TEST(ModernHeuristics, TimedDescentLeavesNoRelocationThatGains) {
    jm::Random random(2);
    const Instance instance(random_problem({.timed = true}, 15, random));
    Engine engine(instance, set_for(instance), {}, 1);
    const auto cost = [&](const Routes& routes) {
        const CostDelta sum = recompute(instance, {routes});
        return sum.cost + sum.violation;
    };
    for (int start = 0; start < 20; ++start) {
        Solution solution;
        engine.assign(solution, {random_routes(15, random)});
        for (int call = 0; call < 10; ++call) {
            apply(engine, move_of(2, 1, 1), solution);
        }
        for (int pair = 0; pair < 15 * 15; ++pair) {
            const int moved = 1 + pair / 15;
            const int behind = 1 + pair % 15;
            Routes routes = solution.routes();
            for (std::vector<int>& route : routes) {
                std::erase(route, moved);
                if (const auto at = std::ranges::find(route, behind); at != route.end()) {
                    route.insert(at + 1, moved);
                }
            }
            if (moved != behind && std::ranges::none_of(routes, &std::vector<int>::empty)) {
                EXPECT_GE(cost(routes), cost(solution.routes()) - 1e-6);
            }
        }
    }
}

TEST(ModernHeuristics, RouteEliminationStopsAtTheFleetThatTheDemandNeeds) {
    jm::Random random(1);
    Problem problem = random_problem({Map::plane, true}, 20, random);
    std::fill(problem.loads[0].begin() + 1, problem.loads[0].end(), 6);
    const Instance instance(problem);
    Engine engine(instance, modern, {}, 1);
    Routes singles;
    for (int customer = 1; customer <= 20; ++customer) {
        singles.push_back({customer});
    }
    Solution solution;
    engine.assign(solution, {singles});
    for (int call = 1; call <= 30; ++call) {
        apply(engine, move_of(first_of_kind(JM_REDUCTION), 0, 1), solution);
        EXPECT_EQ(solution.size(), std::max(20 - call, 4));
    }
}

TEST(RoutingEngine, FitsInMissingCustomersAndKeepsTheOthersInOrder) {
    for_each_kind(30, [](const Kind& kind, const Instance& instance, jm::Random& random) {
        Engine engine(instance, modern, {}, 1);
        const auto drop_every_third = [](Routes routes) {
            for (std::vector<int>& route : routes) {
                std::erase_if(route, [](int customer) { return customer % 3 == 0; });
            }
            std::erase(routes, std::vector<int>());
            return routes;
        };
        const Routes given = drop_every_third(random_routes(30, random));
        Solution solution;
        engine.assign(solution, {given});
        expect_sound(engine, instance, solution);
        if (kind.limit != Kind::fleet) {
            EXPECT_EQ(drop_every_third(solution.routes()), given);
        }
    });
}

struct InsertionPosition {
    int predecessor = depot;
    std::pair<std::size_t, std::size_t> slot_and_position;
};

std::vector<InsertionPosition> places_of(const Routes& routes, int customers) {
    std::vector<InsertionPosition> places(customers + 1);
    for (std::size_t slot = 0; slot < routes.size(); ++slot) {
        for (std::size_t at = 0; at < routes[slot].size(); ++at) {
            places[routes[slot][at]] = {at == 0 ? depot : routes[slot][at - 1], {slot, at}};
        }
    }
    return places;
}

TEST(RoutingEngine, DistancesCountTheCustomersThatMoved) {
    constexpr int customers = 30;
    for_each_kind(customers, [](const Kind&, const Instance& instance, jm::Random& random) {
        Engine engine(instance, modern, {}, 1);
        Solution after;
        engine.assign(after, {random_routes(customers, random)});
        for (std::uint32_t step = 0; step < 30; ++step) {
            const Solution before = after;
            apply(engine, move_of(step % modern.heuristics.size(), 0.2, 10), after);
            const std::vector<InsertionPosition> was = places_of(before.routes(), customers);
            const std::vector<InsertionPosition> is = places_of(after.routes(), customers);
            double relinked = 0;
            double displaced = 0;
            for (int c = 1; c <= customers; ++c) {
                relinked += was[c].predecessor != is[c].predecessor ? 1 : 0;
                displaced += was[c].slot_and_position != is[c].slot_and_position ? 1 : 0;
            }
            EXPECT_EQ(engine.distance(before, after), relinked / customers);
            EXPECT_EQ(engine.position_distance(before, after), displaced);
        }
    });
}

TEST(RoutingEngine, PartsImproveSeparatelyAndTheirGainsAddUp) {
    jm::Random random(1);
    for (const Problem& problem : {random_problem({Map::plane, true}, 200, random),
                                   random_problem({Map::one_way, false, Kind::fleet}, 200, random),
                                   random_problem({.timed = true}, 200, random),
                                   fleet_problem(mixed_fleet | optional_stops, 240, random),
                                   fleet_problem(all_features, 240, random)}) {
        const Instance instance(problem);
        const HeuristicSet set = set_for(instance);
        Engine engine(instance, set, {}, 1);
        Solution whole;
        RoutePlan plan = random_plan(problem, random);
        plan.unserved = {1, 2, 3, 4, 5, 6, 7, 8, 9};
        engine.assign(whole, plan);
        const double start = engine.value(whole).objectives[0];
        std::array<Solution, 2> parts{whole, whole};
        double gains = 0;
        for (std::uint32_t part = 0; part < 2; ++part) {
            ASSERT_TRUE(engine.divide(parts[part], part, 2, 7));
            for (std::uint32_t step = 0; step < 400; ++step) {
                apply(engine, move_of(step % set.heuristics.size(), 0.2, 10), parts[part], &whole);
            }
            gains += start - engine.value(parts[part]).objectives[0];
        }
        engine.combine(std::array<const Solution*, 2>{&parts[0], &parts[1]}, whole);
        expect_sound(engine, instance, whole);
        EXPECT_NE(gains, 0);
        EXPECT_NEAR(engine.value(whole).objectives[0], start - gains, 1e-6);
    }
}

TEST(RoutingEngine, AnExpiredDeadlineCutsLongCallsShortAndLeavesASolution) {
    jm::Random random(1);
    const Instance instance(random_problem({Map::plane, false, Kind::fleet}, 1000, random));
    const Routes start = random_routes(1000, random);
    const auto work_of_descent = [&](std::uint32_t expired) {
        jm_domain_host host{};
        host.state = &expired;
        host.expired = [](void* state) { return *static_cast<std::uint32_t*>(state); };
        Engine engine(instance, modern, jm::Host(host), 1);
        Solution solution;
        engine.construct(solution, nullptr);
        expect_sound(engine, instance, solution);
        engine.assign(solution, {start});
        const jm_value value =
            apply(engine, move_of(first_of_kind(JM_LOCAL_SEARCH), 1, 1), solution);
        expect_sound(engine, instance, solution);
        return value.work;
    };
    EXPECT_LT(100 * work_of_descent(1), work_of_descent(0));
}

}  // namespace
}  // namespace routing::cases
