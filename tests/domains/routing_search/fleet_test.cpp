// Mixed fleets, depots, optional stops and the other features, through the engine.
#include <gtest/gtest.h>

#include <cmath>

#include "cases.hpp"
#include "routing/search/engine.hpp"
#include "routing/search/modern.hpp"

namespace routing::cases {
namespace {

// The best feasible plan that annealing meets, at random temperatures and penalty weights.
std::optional<RoutePlan> annealed(const Instance& instance, double target, int steps) {
    const HeuristicSet set = modern_set(instance.problem());
    Engine engine(instance, set, {}, 1);
    jm::Random random(1);
    Solution solution;
    std::optional<RoutePlan> best;
    double least = unlimited;
    for (int step = 0; step < steps && least > target; ++step) {
        if (step % 500 == 0) {
            engine.construct(solution, nullptr);
        }
        const jm::Value now = engine.value(solution);
        if (now.violation == 0 && now.objectives[0] < least) {
            least = now.objectives[0];
            best = engine.plan(solution);
        }
        const double price = instance.cost_scale() * std::pow(1000, random.uniform());
        const double cutoff = now.objectives[0] + price * now.violation -
                              instance.cost_scale() * std::log(1 - random.uniform());
        const auto heuristic =
            static_cast<std::uint32_t>(step % 2 == 0 ? 0 : random.below(set.heuristics.size()));
        const bool bounded = (set.heuristics[heuristic].uses & JM_USES_CUTOFF) != 0;
        const jm_move call{sizeof call, heuristic, 0.1,    0.1, bounded ? cutoff : unlimited,
                           price,       nullptr,   nullptr};
        jm_value value{};
        jm::Move move(call, value);
        engine.apply(move, solution, &solution);
    }
    return best;
}

TEST(Fleets, TheSearchFindsTheOptimumOfEveryCombinationOfFeatures) {
    jm::Random random(1);
    for (unsigned features = 0; features <= all_features; ++features) {
        SCOPED_TRACE(testing::Message() << "features " << features);
        Problem problem;
        std::vector<std::array<double, 2>> front;
        while (front.empty()) {
            problem = fleet_problem(features, 5, random);
            front = exact_front(problem);
        }
        const double optimum = front.front()[0];
        const Instance instance(problem);
        const std::optional<RoutePlan> plan = annealed(instance, optimum + 1e-7, 50'000);
        ASSERT_TRUE(plan);
        ASSERT_TRUE(is_solution(problem, *plan));
        for (std::size_t slot = 0; slot < plan->routes.size(); ++slot) {
            EXPECT_TRUE(
                Drive(problem, problem.fleet[plan->kinds[slot]], plan->routes[slot]).feasible);
        }
        EXPECT_NEAR(recompute(instance, *plan).cost, optimum, 1e-7);
        EXPECT_LE(instance.min_vehicles(), std::ssize(plan->routes));
    }
}

TEST(Fleets, SequencesKeepTheVehiclesAndTheUnserved) {
    for_some_fleets(50, 12, [](const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
        Engine engine(instance, modern_set(instance.problem()), {}, 1);
        const RoutePlan plan = random_plan(instance.problem(), random);
        Solution solution;
        engine.workspace().set(solution, plan.routes, plan.kinds);
        const auto items = engine.encode(solution);
        Solution decoded;
        engine.decode(std::vector(items.begin(), items.end()), decoded);
        EXPECT_TRUE(engine.equal(solution, decoded));
    });
}

// Two kinds of one vehicle each, and four customers on a line.
Problem two_vans() {
    Problem problem;
    problem.metric = {geometry::Formula::euclidean, {{0, 0}, {1, 0}, {2, 0}, {-1, 0}, {-2, 0}}};
    problem.loads = {{0, 1, 1, 1, 1}};
    problem.service.resize(5);
    problem.fleet = {{.count = 1, .capacities = {2}}, {.count = 1, .capacities = {3}}};
    return problem;
}

TEST(Fleets, DistancesSeeVehiclesAndUnservedCustomers) {
    Problem problem = two_vans();
    problem.penalties.assign(5, 10);
    const Instance instance(problem);
    Engine engine(instance, modern_set(problem), {}, 1);
    Solution a;
    Solution b;
    engine.assign(a, {{{1, 2}, {3, 4}}, {0, 1}});
    engine.assign(b, {{{1, 2}, {3, 4}}, {1, 0}});
    EXPECT_EQ(engine.distance(a, b), 0.5);
    engine.assign(b, {{{1, 2}, {3}}, {0, 1}, {4}});
    EXPECT_EQ(engine.value(b).objectives[0], 4 + 2 + 10);
    EXPECT_EQ(engine.distance(a, b), 0.25);
    EXPECT_EQ(engine.distance(b, a), 0.25);
    EXPECT_EQ(engine.position_distance(a, b), 1);
}

TEST(Fleets, StopsKeepTheirVehiclesUnlessMovingThemGains) {
    const auto kinds_after_trade = [](const Problem& problem) {
        const Instance instance(problem);
        Engine engine(instance, modern_set(problem), {}, 1);
        Solution solution;
        engine.assign(solution, {{{1, 2}, {3}}, {1, 0}, {4}});
        engine.workspace().set(solution, {{1, 2}, {3}}, std::vector{0, 1});
        return engine.plan(solution).kinds;
    };
    Problem problem = two_vans();
    problem.penalties.assign(5, 10);
    EXPECT_EQ(kinds_after_trade(problem), (std::vector{1, 0}));
    problem.fleet[1] = problem.fleet[0];
    EXPECT_EQ(kinds_after_trade(problem), (std::vector{1, 0}));
    problem.fleet[1].distance_cost = 2;
    EXPECT_EQ(kinds_after_trade(problem), (std::vector{0, 1}));
}

TEST(Fleets, AStartBeyondAKindsCountGetsOtherVehicles) {
    const Instance instance(two_vans());
    Engine engine(instance, modern_set(instance.problem()), {}, 1);
    Solution solution;
    engine.assign(solution, {{{1, 2}, {3}, {4}}, {0, 0, 0}});
    const RoutePlan plan = engine.plan(solution);
    EXPECT_TRUE(is_solution(instance.problem(), plan));
    EXPECT_EQ(plan.routes.front(), (std::vector{1, 2}));
    EXPECT_EQ(plan.kinds, (std::vector{0, 1}));
}

}  // namespace
}  // namespace routing::cases
