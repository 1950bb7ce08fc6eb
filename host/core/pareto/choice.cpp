#include "pareto/choice.hpp"

#include <algorithm>
#include <numeric>

#include "journeyman/base.hpp"

namespace journeyman {
namespace {

Points in_unit_cube(const Points& points) { return Scaling::to_unit(Extent(points))(points); }

double squared_distance(Points::Row a, Points::Row b) {
    double sum = 0;
    for (std::size_t k = 0; k < a.size(); ++k) {
        sum += (a[k] - b[k]) * (a[k] - b[k]);
    }
    return sum;
}

// Both ends of a sorted curve, and as many points between as keep that squared distance apart.
std::vector<std::size_t> rows_at_spacing(const Points& curve, double spacing) {
    const std::size_t last = curve.size() - 1;
    std::vector<std::size_t> rows{0};
    for (std::size_t row = 1; row < last; ++row) {
        if (squared_distance(curve[row], curve[rows.back()]) >= spacing &&
            squared_distance(curve[row], curve[last]) >= spacing) {
            rows.push_back(row);
        }
    }
    rows.push_back(last);
    return rows;
}

// Along a front of two objectives distance only grows, so bisection finds the widest spacing.
std::vector<std::size_t> spread_along(const Points& curve, std::size_t count) {
    double possible = 0;
    double impossible = 2;
    for (int round = 0; round < 60; ++round) {
        const double spacing = (possible + impossible) / 2;
        (rows_at_spacing(curve, spacing).size() >= count ? possible : impossible) = spacing;
    }
    std::vector<std::size_t> rows = rows_at_spacing(curve, possible);
    rows.erase(rows.begin() + (count - 1), rows.end() - 1);
    return rows;
}

// Starts with the extremes, then always takes the point farthest from those taken.
std::vector<std::size_t> spread_greedily(const Points& points, std::size_t count) {
    std::vector<double> clearance(points.size(), jm::infinity);
    std::vector<std::size_t> rows;
    const auto take = [&](std::size_t taken) {
        rows.push_back(taken);
        for (std::size_t row = 0; row < points.size(); ++row) {
            clearance[row] = std::min(clearance[row], squared_distance(points[row], points[taken]));
        }
        clearance[taken] = -1;
    };
    for (const std::size_t extreme : extremes(points)) {
        if (rows.size() < count && clearance[extreme] >= 0) {
            take(extreme);
        }
    }
    while (rows.size() < count) {
        take(std::ranges::max_element(clearance) - clearance.begin());
    }
    return rows;
}

}  // namespace

std::size_t best_by_weights(const Points& points, Points::Row weights) {
    return std::ranges::min(all_rows(points), {}, [&](std::size_t row) {
        const Points::Row point = points[row];
        return std::pair(std::inner_product(point.begin(), point.end(), weights.begin(), 0.0),
                         std::accumulate(point.begin(), point.end(), 0.0));
    });
}

std::vector<std::size_t> extremes(const Points& points) {
    const Points scaled = in_unit_cube(points);
    std::vector<std::size_t> rows;
    for (std::size_t k = 0; k < points.objectives(); ++k) {
        std::vector<double> weights(points.objectives(), 0);
        weights[k] = 1;
        rows.push_back(best_by_weights(scaled, weights));
    }
    return rows;
}

std::size_t knee(const Points& points) {
    return best_by_weights(in_unit_cube(points), std::vector(points.objectives(), 1.0));
}

std::vector<std::size_t> thin(const Points& points, std::size_t count) {
    std::vector<std::size_t> rows = non_dominated(points);
    if (count < rows.size()) {
        const Points front = in_unit_cube(points.subset(rows));
        std::vector<std::size_t> kept = count == 1                ? std::vector{knee(front)}
                                        : front.objectives() == 2 ? spread_along(front, count)
                                                                  : spread_greedily(front, count);
        for (std::size_t& row : kept) {
            row = rows[row];
        }
        rows = std::move(kept);
    }
    std::ranges::sort(rows);
    return rows;
}

}  // namespace journeyman
