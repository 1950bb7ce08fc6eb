#include <gtest/gtest.h>

#include "declared.hpp"
#include "maxcut/heuristics.hpp"

namespace maxcut {
namespace {

using subsets::after;

// A graph as its file would have it, with loops and parallel edges.
struct PlainGraph {
    std::int64_t weight(hyflex::Subset sides, std::initializer_list<int> flipped = {}) const {
        for (const int vertex : flipped) {
            sides[vertex] ^= 1;
        }
        std::int64_t sum = 0;
        for (const Edge& edge : edges) {
            sum += sides[edge.from] != sides[edge.to] ? edge.weight : 0;
        }
        return sum;
    }

    int size;
    std::vector<Edge> edges;
};

// Calls `check` with the graph, the heuristics and two random cuts, for many small graphs.
template <class Check>
void for_cuts(Check check) {
    jm::Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        PlainGraph plain{1 + trial % 12, std::vector<Edge>(random.between(0, 30))};
        for (Edge& edge : plain.edges) {
            edge = {random.below(plain.size), random.below(plain.size), random.between(-9, 9)};
        }
        const Graph graph(plain.size, plain.edges);
        Heuristics heuristics(graph, {}, trial);
        const auto draw = [&] {
            hyflex::Subset sides(plain.size);
            std::ranges::generate(sides, [&] { return random.below(2); });
            return Cut(graph, sides);
        };
        const Cut one = draw();
        check(plain, heuristics, one, draw());
    }
}

std::int64_t best_after_a_flip(const PlainGraph& plain, const Cut& cut) {
    std::int64_t best = cut.weight;
    for (int vertex = 0; vertex < plain.size; ++vertex) {
        best = std::max(best, plain.weight(cut.sides, {vertex}));
    }
    return best;
}

TEST(Maxcut, HasHyflexsKindsInItsOrder) {
    EXPECT_EQ(subsets::kinds_of<Heuristics>(), "LLLMMRRRXX");
}

TEST(Maxcut, EveryHeuristicKeepsTheWeightAndTheGains) {
    for_cuts([](const PlainGraph& plain, Heuristics& heuristics, Cut cut, const Cut& mate) {
        for (const double strength : {0.0, 0.1, 1.0}) {
            for (const jm::Heuristic& heuristic : Heuristics::heuristics()) {
                cut = after(heuristics, heuristic.name, strength, cut, mate);
                ASSERT_EQ(cut.weight, plain.weight(cut.sides)) << heuristic.name;
                for (int vertex = 0; vertex < plain.size; ++vertex) {
                    ASSERT_EQ(cut.weight + cut.gains[vertex], plain.weight(cut.sides, {vertex}));
                }
            }
        }
    });
}

TEST(Maxcut, LocalSearchesAgreeWithTryingEveryMove) {
    for_cuts([](const PlainGraph& plain, Heuristics& heuristics, const Cut& cut, const Cut&) {
        EXPECT_EQ(after(heuristics, "best_improvement", 0, cut).weight,
                  best_after_a_flip(plain, cut));
        for (const char* name : {"first_improvement", "best_improvement"}) {
            const Cut optimum = after(heuristics, name, 1, cut);
            EXPECT_GE(optimum.weight, cut.weight);
            EXPECT_EQ(optimum.weight, best_after_a_flip(plain, optimum));
        }
        std::int64_t best = cut.weight;
        for (const Edge& edge : plain.edges) {
            best = std::max(best, plain.weight(cut.sides, {edge.from, edge.to}));
        }
        EXPECT_EQ(after(heuristics, "best_pair", 0, cut).weight, best);
    });
}

TEST(Maxcut, GreedyReinsertionOfEveryVertexIsThePlainGreedyRule) {
    for_cuts([](const PlainGraph& plain, Heuristics& heuristics, const Cut& cut, const Cut&) {
        constexpr std::uint8_t unplaced = 2;
        hyflex::Subset sides(plain.size, unplaced);
        for (int placed = 0; placed < plain.size; ++placed) {
            std::tuple<std::int64_t, int, int> best{-1000, 0, 0};
            for (int choice = 0; choice < 2 * plain.size; ++choice) {
                const int vertex = choice / 2;
                const int side = choice % 2;
                std::int64_t gain = 0;
                for (const Edge& edge : plain.edges) {
                    const bool touches = edge.from == vertex || edge.to == vertex;
                    gain += touches && sides[edge.from + edge.to - vertex] == 1 - side ? edge.weight
                                                                                       : 0;
                }
                best = sides[vertex] == unplaced ? std::max(best, {gain, -vertex, -side}) : best;
            }
            sides[-std::get<1>(best)] = -std::get<2>(best);
        }
        EXPECT_EQ(after(heuristics, "reinsert_greedily", 1, cut).sides, sides);
    });
}

// Each vertex cuts at least half the weight to the earlier ones.
TEST(Maxcut, ConstructionCutsAtLeastHalfTheWeight) {
    for_cuts([](const PlainGraph& plain, Heuristics& heuristics, const Cut&, const Cut&) {
        std::int64_t total = 0;
        for (const Edge& edge : plain.edges) {
            total += edge.from != edge.to ? edge.weight : 0;
        }
        EXPECT_GE(2 * plain.weight(heuristics.greedy_cut().sides), total);
    });
}

TEST(Maxcut, CrossoversSeeThroughAnExchangeOfSides) {
    const Graph graph(8, {});
    Heuristics heuristics(graph, {}, 1);
    const Cut cut(graph, {0, 0, 0, 0, 1, 1, 1, 1});
    const Cut mate(graph, {1, 1, 1, 0, 0, 0, 0, 0});
    for (const char* name : {"one_point", "grouping"}) {
        int changed = 0;
        for (int trial = 0; trial < 40; ++trial) {
            hyflex::Subset sides = after(heuristics, name, 0, cut, mate).sides;
            changed += std::exchange(sides[3], 0);
            EXPECT_EQ(sides, cut.sides) << name;
        }
        EXPECT_TRUE(changed > 5 && changed < 35) << name;
    }
}

}  // namespace
}  // namespace maxcut
