#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <set>

#include "geometry/far_neighbours.hpp"
#include "geometry/neighbours.hpp"
#include "geometry/plane.hpp"
#include "journeyman/random.hpp"

namespace geometry {
namespace {

TEST(Metric, FormulasOnAKnownTriangle) {
    const std::vector<Point> points{{0, 0}, {3, 4.2}};
    EXPECT_NEAR(Metric(Formula::euclidean, points)(0, 1), 5.16140, 1e-5);
    EXPECT_EQ(Metric(Formula::euclidean, points, Rounding::nearest)(0, 1), 5);
    EXPECT_EQ(Metric(Formula::euclidean, points, Rounding::up)(0, 1), 6);
    EXPECT_EQ(Metric(Formula::euclidean, points, Rounding::down, 10)(0, 1), 51);
    EXPECT_EQ(Metric(Formula::manhattan, points)(0, 1), 7.2);
    EXPECT_EQ(Metric(Formula::maximum, points)(0, 1), 4.2);
}

TEST(Metric, EquatorToPoleIsAQuarterOfTheCircumference) {
    const Metric metric(Formula::great_circle, {{17, 0}, {-40, 90}});
    EXPECT_NEAR(metric(0, 1), 6371.0088 * std::numbers::pi / 2, 1e-6);
}

TEST(Metric, AMatrixKeepsItsDirectionAndLosesItsDiagonal) {
    const Metric metric(2, {9999, 1, 2, 9999});
    EXPECT_FALSE(metric.symmetric());
    EXPECT_EQ(metric(0, 1), 1);
    EXPECT_EQ(metric(1, 0), 2);
    EXPECT_EQ(metric(1, 1), 0);
}

TEST(Plane, KeepsTheDistancesOfARegion) {
    const Metric metric(Formula::great_circle, {{179.5, -60}, {-178, -61}, {177, -58.5}});
    const std::vector<PlanePoint> spots = flatten(metric, 1);
    ASSERT_EQ(spots.size(), 3);
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        EXPECT_NEAR(std::hypot(spots[from].x - spots[to].x, spots[from].y - spots[to].y),
                    metric(from, to), 0.0013 * metric(from, to));
    }
}

TEST(Plane, RefusesWhatItCannotHold) {
    EXPECT_TRUE(flatten({Formula::great_circle, {{0, 0}, {30, 0}}}, 1).empty());
    EXPECT_TRUE(flatten({Formula::euclidean, {{0, 0, 0}, {1, 0, 1}}}, 1).empty());
    EXPECT_TRUE(flatten({Formula::euclidean, {{0, 0}, {1e9, 0}}}, 1).empty());
    EXPECT_TRUE(flatten({Formula::manhattan, {{0, 0}, {1, 1}}}, 1).empty());
    EXPECT_EQ(flatten({Formula::euclidean, {{1e9, 0}, {1e9 + 1, 0}}}, 1).at(1).x, 1);
}

TEST(Neighbours, AgreeWithSortingEveryDistance) {
    jm::Random random(1);
    std::vector<Point> points(300);
    for (Point& point : points) {
        point = {random.uniform(-170, 170), random.uniform(-80, 80)};
    }
    for (const Formula formula : {Formula::euclidean, Formula::great_circle}) {
        const Metric metric(formula, points);
        for (const int count : {5, 100}) {
            const Neighbours neighbours(metric, count, 1);
            for (int node = 0; node < metric.size(); node += 7) {
                std::vector<int> others;
                for (int other = 1; other < metric.size(); ++other) {
                    if (other != node) {
                        others.push_back(other);
                    }
                }
                std::ranges::sort(others, {}, [&](int other) { return metric(node, other); });
                others.resize(count);
                EXPECT_TRUE(std::ranges::equal(neighbours.of(node), others));
            }
        }
    }
}

Metric as_matrix(const Metric& metric) {
    std::vector<int> nodes(metric.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    return Metric::among(nodes, metric);
}

// Node i lies in town i % towns, and the towns lie on a line.
Metric towns_in_a_row(int towns, int each, double width) {
    jm::Random random(2);
    std::vector<Point> points;
    points.reserve(towns * each);
    for (int node = 0; node < towns * each; ++node) {
        points.push_back(
            {100 * (node % towns) + width * random.uniform(), width * random.uniform()});
    }
    return {Formula::euclidean, points};
}

TEST(Neighbours, AtOnePlaceAreAllListedBySomeone) {
    const Metric plane = towns_in_a_row(3, 100, 0);
    for (const Metric& metric : {plane, as_matrix(plane)}) {
        const Neighbours neighbours(metric, 6);
        std::set<int> listed;
        for (int node = 0; node < metric.size(); ++node) {
            const std::set<int> own(neighbours.of(node).begin(), neighbours.of(node).end());
            EXPECT_EQ(own.size(), 6U);
            for (const int other : own) {
                EXPECT_TRUE(other != node && metric(node, other) == 0);
                listed.insert(other);
            }
        }
        EXPECT_EQ(std::ssize(listed), metric.size());
    }
}

TEST(FarNeighbours, ReachTheNextTownsFromEveryNode) {
    constexpr int towns = 7;
    for (const double width : {0.0, 1e-6, 5.0}) {
        const Metric plane = towns_in_a_row(towns, 60, width);
        for (const Metric& metric : {plane, as_matrix(plane)}) {
            const FarNeighbours far(metric, Neighbours(metric, 10), 10);
            for (int node = 0; node < metric.size(); ++node) {
                for (const int town : {node % towns - 1, node % towns + 1}) {
                    EXPECT_EQ(std::ranges::count(far.of(node), town,
                                                 [](int other) { return other % towns; }),
                              town >= 0 && town < towns ? 1 : 0)
                        << "node " << node << ", width " << width;
                }
            }
        }
    }
}

TEST(FarNeighbours, AreNoneInARandomMatrix) {
    constexpr int size = 200;
    jm::Random random(3);
    std::vector<double> weights(size * size);
    std::ranges::generate(weights, [&] { return random.between(1, 1000); });
    const Metric metric(size, weights);
    const FarNeighbours far(metric, Neighbours(metric, 10), 10);
    for (int node = 0; node < size; ++node) {
        EXPECT_TRUE(far.of(node).empty());
    }
}

TEST(FarNeighbours, AreNoneInAnEvenGrid) {
    std::vector<Point> points;
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 20; ++column) {
            points.push_back({1.0 * column, 1.0 * row});
        }
    }
    const Metric metric(Formula::euclidean, points);
    const FarNeighbours far(metric, Neighbours(metric, 10), 10);
    for (int node = 0; node < metric.size(); ++node) {
        EXPECT_TRUE(far.of(node).empty());
    }
}

}  // namespace
}  // namespace geometry
