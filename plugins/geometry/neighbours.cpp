#include "geometry/neighbours.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <tuple>
#include <utility>

#include <nanoflann.hpp>

namespace geometry {
namespace {

using Ranked = std::vector<std::pair<double, int>>;

// The view of points that nanoflann asks for.
struct Cloud {
    std::span<const Point> points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    double kdtree_get_pt(std::size_t index, std::size_t axis) const {
        const Point& point = points[index];
        return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
    }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 3>;

// Orders equally near nodes by how close their numbers are, on a circle. Nodes at one place then
// list different ones among them, and not all the same few.
int tie_breaker(int node, int other, int size) {
    const int ahead = other > node ? other - node : other - node + size;
    return std::min(2 * ahead, 2 * (size - ahead) + 1);
}

void enter_nearest(Ranked& ranked, int node, const Metric& metric, std::span<int> list) {
    const auto nearer = [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first
               : a.first == 0     ? tie_breaker(node, a.second, metric.size()) <
                                        tie_breaker(node, b.second, metric.size())
                                  : a.second < b.second;
    };
    const auto end = ranked.begin() + std::ssize(list);
    std::nth_element(ranked.begin(), end - 1, ranked.end(), nearer);
    std::sort(ranked.begin(), end, nearer);
    std::transform(ranked.begin(), end, list.begin(), [](const auto& edge) { return edge.second; });
}

std::span<int> list_of(int node, int count, std::vector<int>& lists) {
    return std::span(lists).subspan(static_cast<std::size_t>(node) * count, count);
}

void rank_all(const Metric& metric, int count, int first, std::vector<int>& lists) {
    Ranked ranked;
    for (int node = 0; node < metric.size(); ++node) {
        ranked.clear();
        for (int other = first; other < metric.size(); ++other) {
            if (other != node) {
                ranked.emplace_back(metric.shorter_way(node, other), other);
            }
        }
        enter_nearest(ranked, node, metric, list_of(node, count, lists));
    }
}

// The distinct points, with the nodes at each. A k-d tree cannot tell equal points apart, and would
// visit them all in each search.
struct Places {
    Places(const std::vector<Point>& all, int first) : nodes(all.size() - first) {
        const auto coordinates = [&](int node) {
            return std::tie(all[node].x, all[node].y, all[node].z);
        };
        std::iota(nodes.begin(), nodes.end(), first);
        std::ranges::stable_sort(nodes, {}, coordinates);
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            if (at == 0 || coordinates(nodes[at]) != coordinates(nodes[at - 1])) {
                points.push_back(all[nodes[at]]);
                starts.push_back(at);
            }
        }
        starts.push_back(nodes.size());
    }

    std::span<const int> nodes_at(std::size_t place) const {
        return std::span(nodes).subspan(starts[place], starts[place + 1] - starts[place]);
    }

    std::vector<Point> points;
    std::vector<int> nodes;
    std::vector<std::size_t> starts;
};

void rank_by_tree(const Metric& metric, int count, int first, std::vector<int>& lists) {
    const std::vector<Point> points = metric.embedding();
    const Places places(points, first);
    const Cloud cloud{places.points};
    const Tree tree(3, cloud);
    std::vector<std::uint32_t> found(count + 1);
    std::vector<double> squares(count + 1);
    Ranked ranked;
    const auto rank_around = [&](std::span<const int> nodes) {
        const Point& point = points[nodes.front()];
        const std::array query{point.x, point.y, point.z};
        const std::size_t hits =
            tree.knnSearch(query.data(), found.size(), found.data(), squares.data());
        for (std::size_t turn = 0; turn < nodes.size(); ++turn) {
            const int node = nodes[turn];
            ranked.clear();
            for (std::size_t hit = 0; hit < hits && std::ssize(ranked) < count; ++hit) {
                // Of a crowded place, each node takes those around its own turn.
                const std::span<const int> there = places.nodes_at(found[hit]);
                const std::size_t taken = std::min<std::size_t>(there.size(), count + 1);
                for (std::size_t at = 0; at < taken; ++at) {
                    const int other =
                        taken == 1 ? there[0]
                                   : there[(turn + there.size() + at - taken / 2) % there.size()];
                    if (other != node) {
                        ranked.emplace_back(metric(node, other), other);
                    }
                }
            }
            enter_nearest(ranked, node, metric, list_of(node, count, lists));
        }
    };
    for (int node = 0; node < first; ++node) {
        rank_around({&node, 1});
    }
    // In the tree's own order, each search finds in the cache what the last one touched.
    for (const std::size_t place : tree.vAcc_) {
        rank_around(places.nodes_at(place));
    }
}

}  // namespace

Neighbours::Neighbours(const Metric& metric, int count, int first)
    : count_(std::max(0, std::min(count, metric.size() - first - 1))) {
    if (count_ == 0) {
        return;
    }
    lists_.resize(static_cast<std::size_t>(metric.size()) * count_);
    const bool tree_pays = metric.formula() != Formula::matrix && metric.size() > 20 * count_;
    (tree_pays ? rank_by_tree : rank_all)(metric, count_, first, lists_);
}

}  // namespace geometry
