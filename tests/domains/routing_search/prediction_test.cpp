// Every move's predicted change must be what a full recomputation finds.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <numeric>

#include "cases.hpp"
#include "routing/search/reconnection.hpp"
#include "routing/search/string_removal.hpp"

namespace routing::cases {
namespace {

// Admits every change, and prices all of its parts.
Terms lenient_terms(const Instance& instance, bool with_ceiling = true) {
    return {.price = instance.cost_scale(),
            .vehicle_cost = instance.problem().vehicle_cost,
            .excess_price = with_ceiling ? 0.5 : 0,
            .ceiling = 5 * instance.cost_scale()};
}

void expect_predicted(const Change& predicted, const Instance& instance, const Routes& from,
                      const Routes& to) {
    ASSERT_TRUE(serves_each_once(to, instance.customers()));
    const double ceiling = lenient_terms(instance).ceiling;
    const Change before = recompute(instance, from, ceiling);
    const Change after = recompute(instance, to, ceiling);
    const double noise = 1e-12 * (1 + before.length + after.length);
    EXPECT_NEAR(predicted.length, after.length - before.length, noise);
    if (!instance.windowed()) {
        EXPECT_NEAR(predicted.excess, after.excess - before.excess, noise);
    }
    EXPECT_NEAR(predicted.violation, after.violation - before.violation,
                noise / instance.cost_scale() + 1e-9 * (before.violation + after.violation));
    EXPECT_EQ(predicted.vehicles, after.vehicles - before.vehicles);
}

std::vector<int> remove_strings(auto& draft, const Solution& solution, jm::Random& random) {
    std::vector<int> removed;
    for (int slot = 0; slot < solution.size(); ++slot) {
        const Route& route = solution[slot];
        for (int at = random.below(route.size() + 1); at < route.size(); at += random.below(4)) {
            const int count = random.between(1, route.size() - at);
            draft.remove(slot, at, count);
            for (const int end = at + count; at < end; ++at) {
                removed.push_back(route[at]);
            }
        }
    }
    random.shuffle(removed);
    return removed;
}

template <class Drafting = Draft>
void check_drafts(const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
    Workspace workspace(instance, {}, random.next());
    Drafting draft(workspace);
    Solution solution;
    workspace.set(solution, random_routes(instance.customers(), random));
    for (int trial = 0; trial < 30; ++trial) {
        const Routes before = solution.routes();
        draft.open(solution, lenient_terms(instance));
        for (const int customer : remove_strings(draft, solution, random)) {
            if (random.chance(0.3) || !draft.insert_nearby(customer, unlimited, trial % 2 == 0)) {
                draft.insert_anywhere(customer);
            }
        }
        // A discarded draft that left a trace would spoil the next one's prediction.
        if (random.chance(0.3)) {
            draft.discard();
            ASSERT_EQ(solution.routes(), before);
        } else {
            const Change predicted = draft.change();
            draft.commit(solution);
            expect_predicted(predicted, instance, before, solution.routes());
        }
    }
}

TEST(RoutingPrediction, RemovalsAndInsertions) {
    for (const int customers : {1, 2, 3, 12, 150}) {
        for_each_kind(customers, check_drafts<>);
        for_each_kind(customers, check_drafts<TimedDraft>, true);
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

std::vector<Reconnection::Cut> random_cuts(const Solution& solution, jm::Random& random) {
    std::vector<Reconnection::Cut> cuts;
    for (int slot = 0; slot < solution.size(); ++slot) {
        for (int position = 0; position <= solution[slot].size(); ++position) {
            cuts.push_back({slot, position});
        }
    }
    random.shuffle(cuts);
    cuts.resize(std::min<int>(random.between(2, Reconnection::max_cuts), std::ssize(cuts)));
    return cuts;
}

void check_reconnections(const Kind& kind, const Instance& instance, jm::Random& random) {
    Workspace workspace(instance, {}, 1);
    Rewrite rewrite(workspace);
    Reconnection reconnection;
    Solution solution;
    for (int made = 0; made < 40;) {
        const Routes before = random_routes(instance.customers(), random);
        workspace.set(solution, before);
        const std::vector<Reconnection::Cut> cuts = random_cuts(solution, random);
        std::vector<int> ends(2 * cuts.size());
        std::iota(ends.begin(), ends.end(), 0);
        random.shuffle(ends);
        Reconnection::Partners partners{};
        for (std::size_t at = 0; at < ends.size(); ++at) {
            partners[ends[at]] = ends[at ^ 1U];
        }
        if (reconnection.trace(solution, cuts, partners, kind.open)) {
            const Terms terms = lenient_terms(instance);
            const Change predicted = reconnection.change(instance, solution, terms);
            reconnection.write(solution, rewrite);
            ASSERT_TRUE(rewrite.install(solution, terms));
            expect_predicted(predicted, instance, before, solution.routes());
            ++made;
        }
    }
}

TEST(RoutingPrediction, EveryWayOfJoiningCutLegs) {
    for (const int customers : {1, 2, 3, 15}) {
        for_each_kind(customers, check_reconnections);
    }
}

double cheapest_insertion(const Instance& instance, const Terms& terms, Routes routes,
                          int customer) {
    double least = unlimited;
    for (std::vector<int>& route : routes) {
        for (std::size_t at = 0; at <= route.size(); ++at) {
            route.insert(route.begin() + at, customer);
            least = std::min(least, terms.cost(recompute(instance, routes, terms.ceiling)));
            route.erase(route.begin() + at);
        }
    }
    return least;
}

// With so few customers, every place is beside a listed neighbour.
TEST(PlaceScan, FindsThePlaceThatTryingAllFinds) {
    for_each_kind(14, [](const Kind& kind, const Instance& instance, jm::Random& random) {
        Workspace workspace(instance, {}, 1);
        Draft draft(workspace);
        Solution solution;
        for (int trial = 0; trial < 20 && kind.map != Map::huge; ++trial) {
            Terms terms = lenient_terms(instance, trial % 2 == 0);
            terms.new_routes = false;
            Routes routes = random_routes(instance.customers(), random);
            if (routes[0].size() == 1) {
                continue;
            }
            workspace.set(solution, routes);
            const double before = terms.cost(recompute(instance, routes, terms.ceiling));
            const int position = random.below(solution[0].size());
            const int customer = routes[0][position];
            routes[0].erase(routes[0].begin() + position);
            const double without = terms.cost(recompute(instance, routes, terms.ceiling));
            // Places that gain more than a typical leg count as equally good.
            const double least = std::max(cheapest_insertion(instance, terms, routes, customer),
                                          without - instance.cost_scale());

            draft.open(solution, terms);
            draft.remove(0, position, 1);
            ASSERT_TRUE(draft.insert_nearby(customer, unlimited, false));
            EXPECT_LE(before + draft.cost(), least + 1e-3 * instance.cost_scale());
            draft.discard();
        }
    });
}

TEST(PlaceScan, EveryInstructionSetMakesTheSameSearch) {
    for_each_kind(60, [](const Kind& /*kind*/, const Instance& instance, jm::Random& random) {
        const Routes start = random_routes(instance.customers(), random);
        const auto search_with = [&](std::int64_t targets) {
            hwy::DisableTargets(~targets);
            Workspace workspace(instance, {}, 1);
            StringRemoval removal(workspace);
            Solution solution;
            workspace.set(solution, start);
            Terms terms = lenient_terms(instance, false);
            terms.allowance = instance.cost_scale();
            for (int step = 0; step < 200; ++step) {
                removal.apply(solution, workspace.random_customer(solution), terms, {10, 10});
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
