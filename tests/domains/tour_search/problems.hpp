// Random problems of every awkward kind, and slow, obvious ways to look at their tours.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>
#include <vector>

#include "journeyman/random.hpp"
#include "tours/search/tour.hpp"

namespace tour::testing {

enum class Kind { plane, grid, one_position, line, symmetric, asymmetric, mixed };

inline constexpr std::array kinds{Kind::plane,     Kind::grid,       Kind::one_position, Kind::line,
                                  Kind::symmetric, Kind::asymmetric, Kind::mixed};

inline geometry::Metric random_metric(Kind kind, int size, jm::Random& random) {
    if (kind == Kind::symmetric || kind == Kind::asymmetric) {
        std::vector<double> weights(size * size);
        for (int from = 0; from < size; ++from) {
            for (int to = 0; to < from; ++to) {
                const double there = weights[from * size + to] = random.below(100);
                weights[to * size + from] = kind == Kind::symmetric ? there : random.below(100);
            }
        }
        return {size, std::move(weights)};
    }
    std::vector<geometry::Point> points(size);
    for (geometry::Point& point : points) {
        if (kind == Kind::plane) {
            point = {random.uniform(), random.uniform()};
        } else if (kind == Kind::grid) {
            point = {1.0 * random.below(4), 1.0 * random.below(4)};
        } else if (kind == Kind::line) {
            point.x = random.uniform(-1e6, 1e6);
        }
    }
    return {geometry::Formula::euclidean, std::move(points)};
}

inline Problem random_problem(Kind kind, int size, int objectives, jm::Random& random) {
    std::vector<geometry::Metric> metrics;
    for (int k = 0; k < objectives; ++k) {
        const Kind in_a_mix = k == 0 ? Kind::plane : Kind::asymmetric;
        metrics.push_back(random_metric(kind == Kind::mixed ? in_a_mix : kind, size, random));
    }
    return Problem(std::move(metrics));
}

inline Order random_order(int size, jm::Random& random) {
    Order order(size);
    std::iota(order.begin(), order.end(), 0);
    random.shuffle(order);
    return order;
}

inline Order order_of(const Tour& tour) {
    Order order;
    tour.unfold(order);
    return order;
}

inline bool visits_each_node_once(Order order, int size) {
    std::ranges::sort(order);
    return std::ssize(order) == size && order.front() == 0 && order.back() == size - 1 &&
           std::ranges::adjacent_find(order) == order.end();
}

using Edges = std::multiset<std::pair<int, int>>;

inline std::pair<int, int> edge(int from, int to, bool directed) {
    return directed || from < to ? std::pair(from, to) : std::pair(to, from);
}

inline Edges edges_of(const Order& order, bool directed) {
    Edges edges;
    for (std::size_t position = 0; position < order.size(); ++position) {
        edges.insert(edge(order[position], order[(position + 1) % order.size()], directed));
    }
    return edges;
}

}  // namespace tour::testing
