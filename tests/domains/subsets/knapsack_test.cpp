#include <gtest/gtest.h>

#include "declared.hpp"
#include "knapsack/generator.hpp"
#include "knapsack/heuristics.hpp"

namespace knapsack {
namespace {

using subsets::after;

// Calls `check` with the heuristics and two random selections, for many small problems.
template <class Check>
void for_selections(Check check) {
    jm::Random random(1);
    for (int trial = 0; trial < 300; ++trial) {
        std::vector<Item> items(1 + trial % 14);
        for (Item& item : items) {
            item = {random.between(0, 30), random.between(0, 30)};
        }
        const Problem problem(random.between(0, 120), items);
        Heuristics heuristics(problem, {}, trial);
        const auto draw = [&] {
            hyflex::Subset candidates(items.size());
            std::ranges::generate(candidates, [&] { return random.below(2); });
            return heuristics.select(candidates);
        };
        const Selection one = draw();
        check(heuristics, one, draw());
    }
}

// The totals of all selections that fit, after dropping `out` items and packing one.
std::vector<Item> neighbours(const Problem& problem, const Selection& from, int out) {
    std::vector<Item> totals;
    for (int mask = 0; mask < 1 << problem.size(); ++mask) {
        if (std::popcount(static_cast<unsigned>(mask)) == out + 1) {
            hyflex::Subset packed = from.packed;
            for (int item = 0; item < problem.size(); ++item) {
                packed[item] ^= mask >> item & 1;
            }
            const Item total = problem.total(packed);
            if (std::ranges::count(packed, 1) == from.count + 1 - out &&
                total.weight <= problem.capacity) {
                totals.push_back(total);
            }
        }
    }
    return totals;
}

bool more_efficient(Item a, Item b) {
    return b.weight == 0 ? a.profit > b.profit : a.profit * b.weight > b.profit * a.weight;
}

TEST(Knapsack, HasHyflexsKindsInItsOrder) {
    EXPECT_EQ(subsets::kinds_of<Heuristics>(), "LLLLLLMMMMMRRXXX");
}

TEST(Knapsack, EveryHeuristicKeepsTheTotalsAndTheCapacity) {
    for_selections([](Heuristics& heuristics, const Selection& from, const Selection& mate) {
        for (const jm::Heuristic& heuristic : Heuristics::heuristics()) {
            for (const double strength : {0.0, 0.3, 1.0}) {
                const Selection to = after(heuristics, heuristic.name, strength, from, mate);
                const Item total = heuristics.problem().total(to.packed);
                ASSERT_EQ(to.total.profit, total.profit) << heuristic.name;
                ASSERT_EQ(to.total.weight, total.weight) << heuristic.name;
                ASSERT_EQ(to.count, std::ranges::count(to.packed, 1)) << heuristic.name;
                ASSERT_LE(total.weight, heuristics.problem().capacity) << heuristic.name;
            }
        }
    });
}

TEST(Knapsack, LocalSearchesAgreeWithTryingEveryMove) {
    for_selections([](Heuristics& heuristics, const Selection& from, const Selection& /*mate*/) {
        const Problem& problem = heuristics.problem();
        const auto total = [&](const char* name) { return after(heuristics, name, 0, from).total; };
        const std::vector<Item> added = neighbours(problem, from, 0);
        EXPECT_EQ(after(heuristics, "pack_random", 0, from).count, from.count + !added.empty());
        if (!added.empty()) {
            EXPECT_EQ(total("pack_most_valuable").profit,
                      std::ranges::max(added, {}, &Item::profit).profit);
            EXPECT_EQ(total("pack_lightest").weight,
                      std::ranges::min(added, {}, &Item::weight).weight);
        }
        const Selection efficient = after(heuristics, "pack_efficient", 0, from);
        for (const Item further : neighbours(problem, efficient, 0)) {
            EXPECT_FALSE(more_efficient(further, efficient.total));
        }

        std::int64_t best = from.total.profit;
        bool raises_efficiency = false;
        for (const Item swapped : neighbours(problem, from, 1)) {
            best = std::max(best, swapped.profit);
            raises_efficiency = raises_efficiency || more_efficient(swapped, from.total);
        }
        EXPECT_EQ(total("best_swap").profit, best);
        EXPECT_EQ(total("first_swap").profit > from.total.profit, best > from.total.profit);
        EXPECT_EQ(more_efficient(total("efficient_swaps"), from.total), raises_efficiency);
    });
}

TEST(Knapsack, DropsTakeTheirShareInTheirOrder) {
    const Problem problem(100, {{5, 1}, {1, 2}, {4, 9}, {2, 8}, {3, 3}});
    Heuristics heuristics(problem, {}, 1);
    const Selection all = heuristics.select({1, 1, 1, 1, 1});
    EXPECT_EQ(after(heuristics, "drop_cheapest", 0.3, all).packed, (hyflex::Subset{1, 0, 1, 0, 1}));
    EXPECT_EQ(after(heuristics, "drop_heaviest", 0.3, all).packed, (hyflex::Subset{1, 1, 0, 0, 1}));
    EXPECT_EQ(after(heuristics, "drop_random", 0.5, all).count, 2);
    EXPECT_EQ(after(heuristics, "drop_random", 0, all).count, 4);
}

TEST(Knapsack, RefillsAreGreedy) {
    const Problem problem(10, {{9, 10}, {6, 4}, {5, 5}, {1, 6}});
    Heuristics heuristics(problem, {}, 1);
    const Selection poor = heuristics.select({0, 0, 0, 1});
    EXPECT_EQ(after(heuristics, "refill_by_value", 1, poor).total.profit, 9);
    EXPECT_EQ(after(heuristics, "refill_by_efficiency", 1, poor).total.profit, 11);
    const Selection rich = heuristics.select({1, 0, 0, 0});
    EXPECT_EQ(after(heuristics, "union_by_value", 0, poor, rich), rich);
}

TEST(Knapsack, CrossoversKeepToTheParentsItems) {
    for_selections([](Heuristics& heuristics, const Selection& one, const Selection& other) {
        const Problem& problem = heuristics.problem();
        const Selection common = after(heuristics, "intersection", 0, one, other);
        const Selection united = after(heuristics, "random_union", 0, one, other);
        for (int item = 0; item < problem.size(); ++item) {
            EXPECT_EQ(common.packed[item], one.packed[item] & other.packed[item]);
            const bool offered = (one.packed[item] | other.packed[item]) != 0;
            const bool fits = united.total.weight + problem.items[item].weight <= problem.capacity;
            EXPECT_TRUE(united.packed[item] != 0 ? offered : !offered || !fits);
        }
    });
}

TEST(Knapsack, GeneratedProfitsFollowTheWeights) {
    for (const auto& [kind, margin] :
         {std::pair(Kind::strong, 1000), {Kind::inverse, -1000}, {Kind::subset_sum, 0}}) {
        const Problem problem = read_problem({"made", generate(50, 1, kind)});
        ASSERT_EQ(problem.size(), 50);
        for (const Item item : problem.items) {
            EXPECT_EQ(item.profit - item.weight, margin);
        }
    }
}

}  // namespace
}  // namespace knapsack
