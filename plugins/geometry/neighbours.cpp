#include "geometry/neighbours.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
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

void enter_nearest(Ranked& ranked, std::size_t node, int count, std::vector<int>& lists) {
    std::nth_element(ranked.begin(), ranked.begin() + count - 1, ranked.end());
    std::sort(ranked.begin(), ranked.begin() + count);
    for (int rank = 0; rank < count; ++rank) {
        lists[node * count + rank] = ranked[rank].second;
    }
}

void rank_all(const Metric& metric, int count, int first, std::vector<int>& lists) {
    Ranked ranked;
    for (int node = 0; node < metric.size(); ++node) {
        ranked.clear();
        for (int other = first; other < metric.size(); ++other) {
            if (other != node) {
                const double out = metric(node, other);
                ranked.emplace_back(metric.symmetric() ? out : std::min(out, metric(other, node)),
                                    other);
            }
        }
        enter_nearest(ranked, node, count, lists);
    }
}

void rank_by_tree(const Metric& metric, int count, int first, std::vector<int>& lists) {
    const std::vector<Point> points = metric.embedding();
    const Cloud cloud{std::span(points).subspan(first)};
    const Tree tree(3, cloud);
    std::vector<std::uint32_t> found(count + 1);
    std::vector<double> squares(count + 1);
    Ranked ranked;
    for (int turn = 0; turn < metric.size(); ++turn) {
        // In the tree's own order, each search finds in the cache what the last one touched.
        const int node = turn < first ? turn : first + static_cast<int>(tree.vAcc_[turn - first]);
        const std::array query{points[node].x, points[node].y, points[node].z};
        const std::size_t hits =
            tree.knnSearch(query.data(), found.size(), found.data(), squares.data());
        ranked.clear();
        for (std::size_t hit = 0; hit < hits; ++hit) {
            const int other = first + static_cast<int>(found[hit]);
            if (other != node) {
                ranked.emplace_back(metric(node, other), other);
            }
        }
        enter_nearest(ranked, node, count, lists);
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
