#include "tours/search/k_opt_move.hpp"

#include <gtest/gtest.h>

#include "problems.hpp"
#include "tours/search/move_memory.hpp"

namespace tour::testing {
namespace {

bool form_one_tour(const Edges& edges, int size) {
    std::vector<int> component(size);
    std::iota(component.begin(), component.end(), 0);
    for (const auto& [from, to] : edges) {
        std::ranges::replace(component, +component[from], +component[to]);
    }
    return std::ranges::count(component, component.front()) == size;
}

KOptMove random_cycle(const ArrayTour& array, bool directed, jm::Random& random) {
    KOptMove cycle;
    const bool forward = random.chance(0.5);
    for (int left = random.between(2, 5); left > 0; --left) {
        const int node = random.below(array.size());
        cycle.push(node, array.step(node, directed ? forward : random.chance(0.5)));
    }
    return cycle;
}

// Trades the edges, unless one is to be removed twice.
bool trade(Edges& edges, const KOptMove& exchange, const ArrayTour& array, bool directed) {
    Edges added;
    for (int end = 0; end < exchange.count; end += 2) {
        const int node = exchange.ends[end];
        const int other = exchange.ends[end + 1];
        const int partner = exchange.ends[exchange.partner(end)];
        const bool leaves = array.next(node) == other;
        if (edges.erase(leaves ? edge(node, other, directed) : edge(other, node, directed)) == 0) {
            return false;
        }
        added.insert(leaves ? edge(node, partner, directed) : edge(partner, node, directed));
    }
    edges.merge(added);
    return true;
}

TEST(TourExchange, AgreesWithTradingEdgesInASet) {
    jm::Random random(1);
    int valid = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        const int size = random.between(4, 30);
        const bool directed = trial % 2 == 0;
        const Problem problem =
            random_problem(directed ? Kind::mixed : Kind::plane, size, 2, random);
        ArrayTour array(size);
        array.load(Tour::of(problem, random_order(size, random)));
        KOptMove exchange = random_cycle(array, directed, random);
        if (random.chance(0.3)) {
            exchange = exchange.with(random_cycle(array, directed, random));
        }
        Edges edges = edges_of(array.order(), directed);
        Rearrangement rearrangement(exchange, array);
        ASSERT_EQ(rearrangement.valid(),
                  trade(edges, exchange, array, directed) && form_one_tour(edges, size))
            << trial;
        if (rearrangement.valid()) {
            ++valid;
            array.change(rearrangement.flips(), exchange.result(problem, array));
            ASSERT_EQ(edges_of(array.order(), directed), edges) << trial;
            ASSERT_EQ(array.lengths(), problem.measure(array.order())) << trial;
        }
    }
    EXPECT_GT(valid, 500);
}

TEST(TourRepertoire, RecallsJustTheExchangesWhoseEdgesATourHas) {
    constexpr int size = 12;
    jm::Random random(4);
    for (const Kind kind : {Kind::plane, Kind::mixed}) {
        const Problem problem = random_problem(kind, size, 2, random);
        const bool directed = problem.directed();
        MoveMemory memory(problem);
        ArrayTour array(size);
        array.load(Tour::of(problem, random_order(size, random)));
        std::set<MoveMemory::Index> ever;
        for (int trial = 0; trial < 1500; ++trial) {
            const KOptMove exchange = random_cycle(array, directed, random);
            Rearrangement rearrangement(exchange, array);
            if (!rearrangement.valid()) {
                continue;
            }
            const Lengths before = array.lengths();
            const Edges edges = edges_of(array.order(), directed);
            memory.learn(exchange, array);
            array.change(rearrangement.flips(), exchange.result(problem, array));

            const std::vector<MoveMemory::Index>& recalled = memory.recall(array);
            ever.insert(recalled.begin(), recalled.end());
            bool way_back = false;
            for (const MoveMemory::Index index : ever) {
                const KOptMove known = memory.exchange(index);
                bool applies = true;
                for (int end = 0; end < known.count; end += 2) {
                    applies &=
                        array.next(known.ends[end]) == known.ends[end + 1] ||
                        (!directed && array.previous(known.ends[end]) == known.ends[end + 1]);
                }
                ASSERT_EQ(std::ranges::count(recalled, index), applies ? 1 : 0);
                if (applies) {
                    const Lengths result = known.result(problem, array);
                    ASSERT_EQ(result[1], array.lengths()[1] + memory.change(index)[1]);
                    way_back |= result == before;
                }
            }
            EXPECT_TRUE(way_back || edges == edges_of(array.order(), directed)) << trial;
        }
        EXPECT_GT(ever.size(), 100U);
    }
}

TEST(TourRing, LoadsEveryRelativeAsItWasStored) {
    constexpr int size = 23;
    jm::Random random(2);
    const Problem problem = random_problem(Kind::plane, size, 1, random);
    std::vector tours{Tour::of(problem, random_order(size, random))};
    std::vector<Order> orders{*tours.front().base};
    ArrayTour array(size);
    for (int trial = 0; trial < 2000; ++trial) {
        const std::size_t chosen = random.below(tours.size());
        Order order = orders[chosen];
        array.load(tours[chosen]);
        ASSERT_EQ(array.order(), order);
        ASSERT_EQ(order_of(tours[chosen]), order);

        const Flip flip{random.below(size), random.below(size + 1)};
        std::ranges::rotate(order, order.begin() + flip.first);
        std::reverse(order.begin(), order.begin() + flip.count);
        std::ranges::rotate(order, order.end() - flip.first);
        array.change({&flip, 1}, {});
        for (int position = 0; position < size; ++position) {
            ASSERT_EQ(array.position(order[position]), position);
        }
        array.store(tours.emplace_back(), 4);
        orders.push_back(order);
    }
}

TEST(TourComparison, CountsTheEdgesThatDiffer) {
    jm::Random random(3);
    for (const Kind kind : {Kind::plane, Kind::asymmetric}) {
        const Problem problem = random_problem(kind, 7, 1, random);
        Comparison comparison(problem);
        for (int trial = 0; trial < 300; ++trial) {
            const Order a = random_order(7, random);
            const Order b = random_order(7, random);
            const Edges theirs = edges_of(b, problem.directed());
            EXPECT_EQ(comparison.differing_edges(Tour::of(problem, a), Tour::of(problem, b)),
                      std::ranges::count_if(edges_of(a, problem.directed()),
                                            [&](auto ours) { return !theirs.contains(ours); }));
        }
    }
}

}  // namespace
}  // namespace tour::testing
