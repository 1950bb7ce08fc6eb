// Every move's predicted change must be what a full recomputation finds.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numeric>

#include "cases.hpp"
#include "routing/search/k_opt_move.hpp"
#include "routing/search/string_removal.hpp"

namespace routing::cases {
namespace {

// Admits every change, and prices all of its parts.
CostEvaluator lenient_terms(const Instance& instance, bool with_ceiling = true) {
    return {.penalty_weight = instance.cost_scale(),
            .vehicle_cost = instance.problem().vehicle_cost,
            .excess_weight = with_ceiling ? 0.5 : 0,
            .ceiling = 5 * instance.cost_scale()};
}

void expect_predicted(const CostDelta& predicted, const Instance& instance, const Routes& from,
                      const Routes& to) {
    ASSERT_TRUE(serves_each_once(to, instance.customers()));
    const double ceiling = lenient_terms(instance).ceiling;
    const CostDelta before = recompute(instance, from, ceiling);
    const CostDelta after = recompute(instance, to, ceiling);
    const double noise = 1e-12 * (1 + before.length + after.length);
    EXPECT_NEAR(predicted.length, after.length - before.length, noise);
    if (!instance.windowed()) {
        EXPECT_NEAR(predicted.excess, after.excess - before.excess, noise);
    }
    EXPECT_NEAR(predicted.violation, after.violation - before.violation,
                noise / instance.cost_scale() + 1e-9 * (before.violation + after.violation));
    EXPECT_EQ(predicted.vehicles, after.vehicles - before.vehicles);
}

std::vector<int> remove_strings(auto& editor, const Solution& solution, jm::Random& random) {
    std::vector<int> removed;
    for (int slot = 0; slot < solution.size(); ++slot) {
        const Route& route = solution[slot];
        for (int at = random.below(route.size() + 1); at < route.size(); at += random.below(4)) {
            const int count = random.between(1, route.size() - at);
            editor.remove(slot, at, count);
            for (const int end = at + count; at < end; ++at) {
                removed.push_back(route[at]);
            }
        }
    }
    random.shuffle(removed);
    return removed;
}

template <class Editor = RouteEditor>
void check_drafts(const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
    Workspace workspace(instance, {}, random.next());
    Editor editor(workspace);
    Solution solution;
    workspace.set(solution, random_routes(instance.customers(), random));
    for (int trial = 0; trial < 30; ++trial) {
        const Routes before = solution.routes();
        editor.open(solution, lenient_terms(instance));
        for (const int customer : remove_strings(editor, solution, random)) {
            if (random.chance(0.3) || !editor.insert_nearby(customer, unlimited, trial % 2 == 0)) {
                editor.insert_anywhere(customer);
            }
        }
        // A discarded edit that left a trace would spoil the next one's prediction.
        if (random.chance(0.3)) {
            editor.discard();
            ASSERT_EQ(solution.routes(), before);
        } else {
            const CostDelta predicted = editor.change();
            editor.commit(solution);
            expect_predicted(predicted, instance, before, solution.routes());
        }
    }
}

TEST(RoutingPrediction, RemovalsAndInsertions) {
    for (const int customers : {1, 2, 3, 12, 150}) {
        for_each_kind(customers, check_drafts<>);
        for_each_kind(customers, check_drafts<TimedRouteEditor>, true);
    }
}

TEST(RoutingPrediction, RemovalsAndInsertionsWithoutATable) {
    jm::Random random(1);
    for (const Map map : {Map::rounded, Map::grid}) {
        const Kind kind{map, map == Map::grid, Kind::duration};
        const Instance instance(random_problem(kind, 2100, random));
        ASSERT_FALSE(instance.tabulated());
        check_drafts(kind, instance, random);
    }
}

std::vector<KOptMove::Cut> random_cuts(const Solution& solution, jm::Random& random) {
    std::vector<KOptMove::Cut> cuts;
    for (int slot = 0; slot < solution.size(); ++slot) {
        for (int position = 0; position <= solution[slot].size(); ++position) {
            cuts.push_back({slot, position});
        }
    }
    random.shuffle(cuts);
    cuts.resize(std::min<int>(random.between(2, KOptMove::max_cuts), std::ssize(cuts)));
    return cuts;
}

void check_reconnections(const Kind& kind, const Instance& instance, jm::Random& random) {
    Workspace workspace(instance, {}, 1);
    RouteReplacement replacement(workspace);
    KOptMove reconnection;
    Solution solution;
    for (int made = 0; made < 40;) {
        const Routes before = random_routes(instance.customers(), random);
        workspace.set(solution, before);
        const std::vector<KOptMove::Cut> cuts = random_cuts(solution, random);
        std::vector<int> ends(2 * cuts.size());
        std::iota(ends.begin(), ends.end(), 0);
        random.shuffle(ends);
        KOptMove::Partners partners{};
        for (std::size_t at = 0; at < ends.size(); ++at) {
            partners[ends[at]] = ends[at ^ 1U];
        }
        if (reconnection.trace(solution, cuts, partners, kind.open)) {
            const CostEvaluator evaluator = lenient_terms(instance);
            const CostDelta predicted = reconnection.change(instance, solution, evaluator);
            reconnection.write(solution, replacement);
            ASSERT_TRUE(replacement.install(solution, evaluator, predicted));
            expect_predicted(predicted, instance, before, solution.routes());
            ++made;
        }
    }
}

TEST(RoutingPrediction, EveryWayOfJoiningCutArcs) {
    for (const int customers : {1, 2, 3, 15}) {
        for_each_kind(customers, check_reconnections);
    }
}

double cheapest_insertion(const Instance& instance, const CostEvaluator& evaluator, Routes routes,
                          int customer) {
    double least = unlimited;
    for (std::vector<int>& route : routes) {
        for (std::size_t at = 0; at <= route.size(); ++at) {
            route.insert(route.begin() + at, customer);
            least = std::min(least, evaluator.cost(recompute(instance, routes, evaluator.ceiling)));
            route.erase(route.begin() + at);
        }
    }
    return least;
}

// With so few customers, every position is beside a listed neighbour.
TEST(InsertionScan, FindsThePlaceThatTryingAllFinds) {
    for_each_kind(14, [](const Kind& kind, const Instance& instance, jm::Random& random) {
        Workspace workspace(instance, {}, 1);
        RouteEditor editor(workspace);
        Solution solution;
        for (int trial = 0; trial < 20 && kind.map != Map::huge; ++trial) {
            CostEvaluator evaluator = lenient_terms(instance, trial % 2 == 0);
            evaluator.new_routes = false;
            Routes routes = random_routes(instance.customers(), random);
            if (routes[0].size() == 1) {
                continue;
            }
            workspace.set(solution, routes);
            const double before = evaluator.cost(recompute(instance, routes, evaluator.ceiling));
            const int position = random.below(solution[0].size());
            const int customer = routes[0][position];
            routes[0].erase(routes[0].begin() + position);
            const double without = evaluator.cost(recompute(instance, routes, evaluator.ceiling));
            // Places that gain more than a typical arc count as equally good.
            const double least = std::max(cheapest_insertion(instance, evaluator, routes, customer),
                                          without - instance.cost_scale());

            editor.open(solution, evaluator);
            editor.remove(0, position, 1);
            ASSERT_TRUE(editor.insert_nearby(customer, unlimited, false));
            EXPECT_LE(before + editor.cost(), least + 1e-3 * instance.cost_scale());
            editor.discard();
        }
    });
}

TEST(InsertionScan, EveryInstructionSetMakesTheSameSearch) {
    for_each_kind(60, [](const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
        const Routes start = random_routes(instance.customers(), random);
        const auto search_with = [&](std::int64_t targets) {
            hwy::DisableTargets(~targets);
            Workspace workspace(instance, {}, 1);
            StringRemoval removal(workspace);
            Solution solution;
            workspace.set(solution, start);
            CostEvaluator evaluator = lenient_terms(instance, false);
            evaluator.allowance = instance.cost_scale();
            for (int step = 0; step < 200; ++step) {
                removal.apply(solution, workspace.random_customer(solution), evaluator, {10, 10});
            }
            return solution.routes();
        };
        const Routes on_baseline = search_with(HWY_SSE2);
        EXPECT_NE(on_baseline, start);
        EXPECT_EQ(search_with(~std::int64_t{0}), on_baseline);
    });
}

}  // namespace
}  // namespace routing::cases
