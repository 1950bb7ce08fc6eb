#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "journeyman/random.hpp"
#include "pareto/choice.hpp"
#include "pareto/hypervolume.hpp"
#include "pareto/indicators.hpp"

namespace journeyman {
namespace {

using testing::ElementsAre;

Points points_of(const std::vector<std::vector<double>>& rows) {
    Points points(rows.front().size());
    for (const auto& row : rows) {
        points.add(row);
    }
    return points;
}

// So few values that ties, duplicates and dominated points abound.
Points draw(jm::Random& random, std::size_t objectives, int count, int range) {
    std::vector rows(count, std::vector<double>(objectives));
    for (auto& row : rows) {
        std::ranges::generate(row, [&] { return random.between(-range, range); });
    }
    return points_of(rows);
}

bool covered(const Points& points, Points::Row target) {
    return std::ranges::any_of(all_rows(points), [&](std::size_t row) {
        return std::ranges::equal(points[row], target, std::less_equal());
    });
}

// Counts the dominated unit cells from -range up to `limit`.
double count_cells(const Points& points, int range, int limit, std::vector<double> corner = {}) {
    if (corner.size() == points.objectives()) {
        return covered(points, corner) ? 1 : 0;
    }
    double cells = 0;
    for (corner.push_back(-range); corner.back() < limit; ++corner.back()) {
        cells += count_cells(points, range, limit, corner);
    }
    return cells;
}

TEST(Hypervolume, CountsTheDominatedCells) {
    jm::Random random(1);
    for (const auto& [objectives, range] : {std::pair{1, 5}, {2, 9}, {3, 4}, {4, 2}, {6, 1}}) {
        for (int trial = 0; trial < 20; ++trial) {
            const Points points = draw(random, objectives, 1 + 2 * trial, range);
            const int limit = range + 1 - trial % 3;  // Some points lie on or beyond the reference.
            EXPECT_EQ(hypervolume(points, std::vector<double>(objectives, limit)),
                      count_cells(points, range, limit));
        }
    }
}

TEST(Hypervolume, IsZeroWithoutPoints) {
    EXPECT_EQ(hypervolume(Points(3), std::vector{1.0, 1.0, 1.0}), 0);
}

TEST(Indicators, AgreeWithTheirDefinitions) {
    jm::Random random(2);
    for (int trial = 0; trial < 40; ++trial) {
        const std::size_t objectives = 2 + trial % 4;
        const Points front = draw(random, objectives, 1 + 3 * trial, 6);
        const Points reference = draw(random, objectives, 25, 7);
        double distances = 0;
        double distances_plus = 0;
        double epsilon = -1e9;
        double found = 0;
        for (const std::size_t r : all_rows(reference)) {
            double nearest = 1e9;
            double nearest_plus = 1e9;
            double shift = 1e9;
            for (const std::size_t f : all_rows(front)) {
                double distance = 0;
                double distance_plus = 0;
                double worst = -1e9;
                for (std::size_t k = 0; k < objectives; ++k) {
                    const double difference = front[f][k] - reference[r][k];
                    distance = std::hypot(distance, difference);
                    distance_plus = std::hypot(distance_plus, std::max(difference, 0.0));
                    worst = std::max(worst, difference);
                }
                nearest = std::min(nearest, distance);
                nearest_plus = std::min(nearest_plus, distance_plus);
                shift = std::min(shift, worst);
            }
            distances += nearest;
            distances_plus += nearest_plus;
            epsilon = std::max(epsilon, shift);
            found += covered(front, reference[r]) ? 1 : 0;
        }
        EXPECT_NEAR(igd(front, reference), distances / 25, 1e-12);
        EXPECT_NEAR(igd_plus(front, reference), distances_plus / 25, 1e-12);
        EXPECT_EQ(additive_epsilon(front, reference), epsilon);
        EXPECT_EQ(share_found(front, reference), found / 25);
    }
}

TEST(Indicators, APointIsFoundWhateverTheOrderOfItsSum) {
    EXPECT_EQ(share_found(points_of({{0.1 + 0.2, 1}}), points_of({{0.3, 1}, {0.2999, 2}})), 0.5);
}

TEST(Points, NonDominatedKeepsTheFirstOfEquals) {
    EXPECT_THAT(non_dominated(points_of({{2, 2}, {1, 3}, {2, 2}, {2, 3}, {3, -1}, {1, 4}})),
                ElementsAre(1, 0, 4));
}

TEST(Choice, ExtremesBreakTiesByTheOtherObjectives) {
    EXPECT_THAT(extremes(points_of({{0, 9, 5}, {0, 2, 6}, {4, 1, 7}, {5, 8, -3}})),
                ElementsAre(1, 2, 3));
}

TEST(Choice, TheKneeIgnoresUnits) {
    EXPECT_EQ(knee(points_of({{0, 1000}, {0.2, 300}, {0.7, 100}, {1, 0}})), 1U);
    EXPECT_EQ(knee(points_of({{0, 1}, {200, 0.3}, {700, 0.1}, {1000, 0}})), 1U);
    EXPECT_EQ(knee(points_of({{4, 4}})), 0U);
}

TEST(Choice, ThinningTwoObjectivesGivesTheWidestSpacing) {
    jm::Random random(3);
    for (std::size_t count = 2; count < 10; ++count) {
        Points front = points_of({{0, 1}});
        for (int step = 1; step < 10; ++step) {
            front.add(std::vector{(step + random.uniform(-0.5, 0.5)) / 10,
                                  std::pow(1 - (step + random.uniform(-0.5, 0.5)) / 10, 3)});
        }
        front.add(std::vector{1.0, 0.0});
        const auto spacing = [&](const std::vector<std::size_t>& rows) {
            double least = 1e9;
            for (std::size_t i = 1; i < rows.size(); ++i) {
                least = std::min(least, std::hypot(front[rows[i]][0] - front[rows[i - 1]][0],
                                                   front[rows[i]][1] - front[rows[i - 1]][1]));
            }
            return least;
        };
        double widest = 0;
        for (unsigned mask = 0; mask < 1U << front.size(); ++mask) {
            std::vector<std::size_t> rows = all_rows(front);
            std::erase_if(rows, [&](std::size_t row) { return (mask >> row & 1) == 0; });
            widest = rows.size() == count ? std::max(widest, spacing(rows)) : widest;
        }
        const auto kept = thin(front, count);
        ASSERT_EQ(kept.size(), count);
        EXPECT_NEAR(spacing(kept), widest, 1e-9);
        EXPECT_EQ(kept.front(), 0U);
        EXPECT_EQ(kept.back(), 10U);
    }
}

TEST(Choice, ThinningThreeObjectivesKeepsExtremesAndLeavesCrowds) {
    const Points front =
        points_of({{0, 9, 9}, {1, 9, 8}, {9, 0, 9}, {9, 1, 8}, {9, 9, 0}, {6, 6, 6}, {7, 7, 7}});
    EXPECT_THAT(thin(front, 4), ElementsAre(0, 2, 4, 5));
    EXPECT_THAT(thin(front, 2), ElementsAre(0, 2));
    EXPECT_THAT(thin(front, 99), ElementsAre(0, 1, 2, 3, 4, 5));
}

}  // namespace
}  // namespace journeyman
