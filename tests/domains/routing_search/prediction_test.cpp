// Every move's predicted change must be what a full recomputation finds.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numeric>

#include "cases.hpp"
#include "routing/search/k_opt_move.hpp"
#include "routing/search/segment_exchange.hpp"
#include "routing/search/string_removal.hpp"

namespace routing::cases {
namespace {

// Admits every change, and prices all of its parts.
CostEvaluator lenient_terms(const Instance& instance, bool with_ceiling = true) {
    return {.penalty_weight = instance.cost_scale(),
            .excess_weight = with_ceiling ? 0.5 : 0,
            .ceiling = 5 * instance.cost_scale()};
}

void expect_predicted(const CostDelta& predicted, const Instance& instance, const RoutePlan& from,
                      const RoutePlan& to) {
    ASSERT_TRUE(is_solution(instance.problem(), to));
    const double ceiling = lenient_terms(instance).ceiling;
    const CostDelta before = recompute(instance, from, ceiling);
    const CostDelta after = recompute(instance, to, ceiling);
    const double noise =
        1e-12 * (1 + before.cost + after.cost) + (instance.lacks_roads() ? 1e-8 : 0);
    EXPECT_NEAR(predicted.cost, after.cost - before.cost, noise);
    EXPECT_NEAR(predicted.excess, after.excess - before.excess,
                noise + (instance.balances_time() ? 1e-7 : 0));
    EXPECT_NEAR(predicted.violation, after.violation - before.violation,
                noise / instance.cost_scale() + 1e-9 * (before.violation + after.violation));
    EXPECT_EQ(predicted.vehicles, after.vehicles - before.vehicles);
}

std::vector<int> remove_strings(RouteEditor& editor, const Solution& solution, jm::Random& random) {
    std::vector<int> removed;
    for (int slot = 0; slot < solution.size(); ++slot) {
        const Route& route = solution[slot];
        for (int at = random.below(route.size() + 1); at < route.size(); at += random.below(4)) {
            const int count = random.between(1, route.size() - at);
            editor.remove(route.customers().subspan(at, count));
            for (const int end = at + count; at < end; ++at) {
                removed.push_back(route[at]);
            }
        }
    }
    random.shuffle(removed);
    return removed;
}

void set_at_random(Workspace& workspace, Solution& solution, jm::Random& random) {
    const RoutePlan plan = random_plan(workspace.problem(), random);
    workspace.set(solution, plan.routes, plan.kinds);
}

void check_drafts(const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
    Workspace workspace(instance, {}, random.next());
    RouteEditor editor(workspace);
    Solution solution;
    set_at_random(workspace, solution, random);
    for (int trial = 0; trial < 30; ++trial) {
        const RoutePlan before = solution.plan(instance);
        editor.open(solution, lenient_terms(instance));
        std::vector<int> waiting = remove_strings(editor, solution, random);
        for (const int customer : before.unserved) {
            ASSERT_TRUE(editor.recall(customer));
            waiting.push_back(customer);
        }
        for (const int customer : waiting) {
            if (instance.problem().optional(customer) && random.chance(0.3)) {
                editor.leave_out(customer);
            } else if (random.chance(0.3) ||
                       !editor.insert_nearby(customer, unlimited, trial % 2 == 0)) {
                ASSERT_TRUE(editor.insert_anywhere(customer));
            }
        }
        // A discarded edit that left a trace would spoil the next one's prediction.
        if (random.chance(0.3)) {
            editor.discard();
            ASSERT_EQ(solution.routes(), before.routes);
        } else {
            const CostDelta predicted = editor.change();
            editor.commit(solution);
            expect_predicted(predicted, instance, before, solution.plan(instance));
        }
    }
}

TEST(RoutingPrediction, RemovalsAndInsertions) {
    for (const int customers : {1, 2, 3, 12, 150}) {
        for_each_kind(customers, check_drafts);
        for_each_kind(customers, check_drafts, true);
        for_some_fleets(30, customers, check_drafts);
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

std::vector<k_opt::Cut> random_cuts(const Solution& solution, jm::Random& random) {
    std::vector<k_opt::Cut> cuts;
    for (int slot = 0; slot < solution.size(); ++slot) {
        for (int position = 0; position <= solution[slot].size(); ++position) {
            cuts.push_back({slot, position});
        }
    }
    random.shuffle(cuts);
    cuts.resize(std::min<int>(random.between(2, k_opt::max_cuts), std::ssize(cuts)));
    return cuts;
}

void check_reconnections(const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
    Workspace workspace(instance, {}, 1);
    Splice move(workspace);
    Solution solution;
    for (int made = 0; made < 40;) {
        set_at_random(workspace, solution, random);
        const RoutePlan before = solution.plan(instance);
        const std::vector<k_opt::Cut> cuts = random_cuts(solution, random);
        std::vector<int> ends(2 * cuts.size());
        std::iota(ends.begin(), ends.end(), 0);
        random.shuffle(ends);
        k_opt::Partners partners{};
        for (std::size_t at = 0; at < ends.size(); ++at) {
            partners[ends[at]] = ends[at ^ 1U];
        }
        if (k_opt::trace(solution, cuts, partners, instance.open_node() == depot, move)) {
            const CostEvaluator evaluator = lenient_terms(instance);
            ASSERT_TRUE(move.admitted(solution, evaluator));
            const CostDelta predicted = move.change();
            ASSERT_EQ(move.install(solution, evaluator), !cuts.empty());
            expect_predicted(predicted, instance, before, solution.plan(instance));
            ++made;
        }
    }
}

TEST(RoutingPrediction, EveryWayOfJoiningCutArcs) {
    for (const int customers : {1, 2, 3, 15}) {
        for_each_kind(customers, check_reconnections);
        for_some_fleets(60, customers, check_reconnections);
    }
}

TEST(RoutingPrediction, SegmentExchangesKeepToTheAllowance) {
    int made = 0;
    for_some_fleets(
        200, 12, [&](const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
            Workspace workspace(instance, {}, 1);
            SegmentExchange exchange(workspace);
            Solution solution;
            for (int trial = 0; trial < 20 && instance.windowed(); ++trial) {
                set_at_random(workspace, solution, random);
                CostEvaluator evaluator = lenient_terms(instance);
                evaluator.allowance = random.uniform(-3, 3) * instance.cost_scale();
                const auto cost = [&] {
                    return evaluator.cost(
                        recompute(instance, solution.plan(instance), evaluator.ceiling));
                };
                const double before = cost();
                if (exchange.apply(solution, workspace.random_customer(solution), trial % 2 == 0,
                                   evaluator, {.partners = 8, .skip = 0})) {
                    EXPECT_LE(cost() - before, evaluator.allowance + 1e-9 * before);
                    ++made;
                }
            }
        });
    EXPECT_GT(made, 1000);
}

double cheapest_insertion(const Instance& instance, const CostEvaluator& evaluator, RoutePlan plan,
                          int customer) {
    double least = unlimited;
    for (std::vector<int>& route : plan.routes) {
        for (std::size_t at = 0; at <= route.size(); ++at) {
            route.insert(route.begin() + at, customer);
            least = std::min(least, evaluator.cost(recompute(instance, plan, evaluator.ceiling)));
            route.erase(route.begin() + at);
        }
    }
    return least;
}

// With so few customers, every position is beside a listed neighbour.
TEST(RouteEditor, FindsThePlaceThatTryingAllFinds) {
    const auto check = [](const Kind& kind, const Instance& instance, jm::Random& random) {
        Workspace workspace(instance, {}, 1);
        RouteEditor editor(workspace);
        Solution solution;
        for (int trial = 0; trial < 20 && kind.map != Map::huge; ++trial) {
            // The editor does not expect a detour to lower a workload, as it may with a time
            // matrix.
            CostEvaluator evaluator =
                lenient_terms(instance, trial % 2 == 0 && !instance.problem().times);
            evaluator.new_routes = false;
            RoutePlan plan = random_plan(instance.problem(), random);
            if (plan.routes[0].size() == 1) {
                continue;
            }
            workspace.set(solution, plan.routes, plan.kinds);
            const double before = evaluator.cost(recompute(instance, plan, evaluator.ceiling));
            const int position = random.below(solution[0].size());
            const int customer = plan.routes[0][position];
            plan.routes[0].erase(plan.routes[0].begin() + position);
            const double without = evaluator.cost(recompute(instance, plan, evaluator.ceiling));
            // Places that gain more than a typical arc count as equally good.
            const double least = std::max(cheapest_insertion(instance, evaluator, plan, customer),
                                          without - instance.cost_scale());

            editor.open(solution, evaluator);
            editor.remove({&customer, 1});
            ASSERT_TRUE(editor.insert_nearby(customer, unlimited, false));
            EXPECT_LE(before + editor.cost(), least + 1e-3 * instance.cost_scale());
            editor.discard();
        }
    };
    for_each_kind(14, check);
    for_some_fleets(200, 14, check);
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
