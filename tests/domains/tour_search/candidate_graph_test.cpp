#include "tours/search/candidate_graph.hpp"

#include <gtest/gtest.h>

#include "journeyman/preference.hpp"
#include "problems.hpp"

namespace tour::testing {
namespace {

TEST(TourProblem, LengthsAreTheMetricsAndAddUpAlikeInAnyOrder) {
    jm::Random random(1);
    for (const int size : {5, 100, 1500}) {
        const Problem problem = random_problem(Kind::plane, size, 2, random);
        Order order = random_order(size, random);
        const Lengths lengths = problem.measure(order);
        double plain = 0;
        for (const auto& [from, to] : edges_of(order, true)) {
            plain += problem.metric(1)(from, to);
        }
        EXPECT_NEAR(lengths[1], plain, 1e-11 * plain);
        std::ranges::reverse(order);
        std::ranges::rotate(order, order.begin() + size / 2);
        EXPECT_EQ(problem.measure(order), lengths);
    }
}

// The costs of a node's edges to these others, cheapest first, as many as make a list.
template <class Cost>
std::vector<double> cheapest(std::span<const int> others, Cost cost) {
    std::vector<double> costs(others.size());
    std::ranges::transform(others, costs.begin(), cost);
    std::ranges::sort(costs);
    costs.resize(EdgePool::width);
    return costs;
}

TEST(TourGuide, ThePoolHasTheCheapestEdgesUnderAnyWeightsAndTheGuideRanksThem) {
    constexpr int size = 60;
    jm::Random random(2);
    for (const Kind kind : kinds) {
        for (const int objectives : {1, 2, 3}) {
            const Problem problem = random_problem(kind, size, objectives, random);
            const EdgePool pool(problem);
            CandidateGraph graph(problem, pool, {});
            for (int trial = 0; trial < 40; ++trial) {
                const Lengths weights{random.uniform(), trial % 4 * 0.3, random.uniform()};
                const int node = random.below(size);
                const Side side = trial % 2 == 0 ? Side::outgoing : Side::incoming;
                const std::span<const int> pooled = pool.nodes(pool.list(node, side));
                Order others = random_order(size, random);
                std::erase(others, node);
                const auto weighted = [&](int other) {
                    const auto [from, to] =
                        side == Side::outgoing ? std::pair(node, other) : std::pair(other, node);
                    return objectives == 1
                               ? problem.length(0, from, to) + pool.potentials().of(from, to)
                               : problem.weighted(weights, from, to);
                };
                ASSERT_EQ(cheapest(pooled, weighted), cheapest(others, weighted));

                const jm_preference preference = jm::weighted_sum(weights.data());
                graph.set_preference(&preference, nullptr);
                std::vector<double> listed;
                for (const Candidate& candidate : graph.candidates(node, side)) {
                    listed.push_back(candidate.cost);
                    ASSERT_EQ(candidate.cost, graph.cost(node, candidate.node, side));
                }
                ASSERT_EQ(listed, cheapest(pooled, [&](int other) {
                              return graph.cost(node, other, side);
                          }));
            }
        }
    }
}

// Any values under which no edge is negative bound every assignment from below.
TEST(TourPotentials, OfADirectedProblemNearlyReachTheCheapestAssignment) {
    constexpr int size = 8;
    jm::Random random(5);
    for (int trial = 0; trial < 5; ++trial) {
        const Problem problem = random_problem(Kind::asymmetric, size, 1, random);
        const AssignmentPotentials potentials = assignment_potentials(problem);
        Order successors = random_order(size, random);
        std::ranges::sort(successors);
        double least = jm::infinity;
        double mean_length = 0;
        do {
            double reduced = 0;
            for (int from = 0; from < size; ++from) {
                const int to = successors[from];
                reduced += to == from ? jm::infinity
                                      : problem.length(0, from, to) + potentials.of(from, to);
                mean_length += problem.length(0, from, to) / (size * 40320);
            }
            least = std::min(least, reduced);
        } while (std::ranges::next_permutation(successors).found);
        EXPECT_GE(least, -1e-9);
        EXPECT_LE(least, 0.15 * mean_length);
    }
}

// A star is the cheapest tree here, and only a dearer hub makes a path of it.
TEST(TourPotentials, RaiseAHubAboveItsLeaves) {
    const std::vector<Edge> edges{{1, 0, 1},    {1, 0, 2},    {1, 0, 3},    {1, 0, 4},
                                  {1.4F, 1, 2}, {1.4F, 2, 3}, {1.4F, 3, 4}, {1.4F, 4, 1}};
    std::uint64_t work = 0;
    const std::vector<float> potentials = find_potentials(5, edges, {}, work);
    for (int leaf = 1; leaf <= 4; ++leaf) {
        EXPECT_NEAR(potentials[0] - potentials[leaf], 0.4, 0.1);
    }
}

}  // namespace
}  // namespace tour::testing
