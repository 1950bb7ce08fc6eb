#include "tours/search/exchange.hpp"

#include <gtest/gtest.h>

#include "problems.hpp"
#include "tours/search/repertoire.hpp"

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

Exchange random_cycle(const Ring& ring, bool directed, jm::Random& random) {
    Exchange cycle;
    const bool forward = random.chance(0.5);
    for (int left = random.between(2, 5); left > 0; --left) {
        const int node = random.below(ring.size());
        cycle.push(node, ring.step(node, directed ? forward : random.chance(0.5)));
    }
    return cycle;
}

// Trades the edges, unless one is to be removed twice.
bool trade(Edges& edges, const Exchange& exchange, const Ring& ring, bool directed) {
    Edges added;
    for (int end = 0; end < exchange.count; end += 2) {
        const int node = exchange.ends[end];
        const int other = exchange.ends[end + 1];
        const int partner = exchange.ends[exchange.partner(end)];
        const bool leaves = ring.next(node) == other;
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
        Ring ring(size);
        ring.load(Tour::of(problem, random_order(size, random)));
        Exchange exchange = random_cycle(ring, directed, random);
        if (random.chance(0.3)) {
            exchange = exchange.with(random_cycle(ring, directed, random));
        }
        Edges edges = edges_of(ring.order(), directed);
        Rearrangement rearrangement(exchange, ring);
        ASSERT_EQ(rearrangement.valid(),
                  trade(edges, exchange, ring, directed) && form_one_tour(edges, size))
            << trial;
        if (rearrangement.valid()) {
            ++valid;
            ring.change(rearrangement.flips(), exchange.result(problem, ring));
            ASSERT_EQ(edges_of(ring.order(), directed), edges) << trial;
            ASSERT_EQ(ring.lengths(), problem.measure(ring.order())) << trial;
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
        Repertoire repertoire(problem);
        Ring ring(size);
        ring.load(Tour::of(problem, random_order(size, random)));
        std::set<Repertoire::Index> ever;
        for (int trial = 0; trial < 1500; ++trial) {
            const Exchange exchange = random_cycle(ring, directed, random);
            Rearrangement rearrangement(exchange, ring);
            if (!rearrangement.valid()) {
                continue;
            }
            const Lengths before = ring.lengths();
            const Edges edges = edges_of(ring.order(), directed);
            repertoire.learn(exchange, ring);
            ring.change(rearrangement.flips(), exchange.result(problem, ring));

            const std::vector<Repertoire::Index>& recalled = repertoire.recall(ring);
            ever.insert(recalled.begin(), recalled.end());
            bool way_back = false;
            for (const Repertoire::Index index : ever) {
                const Exchange known = repertoire.exchange(index);
                bool applies = true;
                for (int end = 0; end < known.count; end += 2) {
                    applies &= ring.next(known.ends[end]) == known.ends[end + 1] ||
                               (!directed && ring.previous(known.ends[end]) == known.ends[end + 1]);
                }
                ASSERT_EQ(std::ranges::count(recalled, index), applies ? 1 : 0);
                if (applies) {
                    const Lengths result = known.result(problem, ring);
                    ASSERT_EQ(result[1], ring.lengths()[1] + repertoire.change(index)[1]);
                    way_back |= result == before;
                }
            }
            EXPECT_TRUE(way_back || edges == edges_of(ring.order(), directed)) << trial;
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
    Ring ring(size);
    for (int trial = 0; trial < 2000; ++trial) {
        const std::size_t chosen = random.below(tours.size());
        Order order = orders[chosen];
        ring.load(tours[chosen]);
        ASSERT_EQ(ring.order(), order);
        ASSERT_EQ(order_of(tours[chosen]), order);

        const Flip flip{random.below(size), random.below(size + 1)};
        std::ranges::rotate(order, order.begin() + flip.first);
        std::reverse(order.begin(), order.begin() + flip.count);
        std::ranges::rotate(order, order.end() - flip.first);
        ring.change({&flip, 1}, {});
        for (int place = 0; place < size; ++place) {
            ASSERT_EQ(ring.place(order[place]), place);
        }
        ring.store(tours.emplace_back(), 4);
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
