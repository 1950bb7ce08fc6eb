// The nodes are coarsened level by level, the densest first, as in multilevel graph partitioning.
// Two representatives that are neighbours on some level are moved towards each other along the
// lists of nearest neighbours. Where they cannot meet, there is a gap.
#include "geometry/far_neighbours.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace geometry {
namespace {

constexpr int coarse_neighbours = 8;
constexpr double kept_share = 0.4;  // Of one level's nodes, on the next.
// A node looks across a gap if the far side is within this many widths of the gap.
constexpr double reach = 3;
// A candidate hides another that is at most this share as far from it as from the node.
constexpr double hiding = 0.6;
constexpr int most_steps = 6;  // From the far side of a gap towards a node.

struct Gap {
    int far_side;
    double width;
};

struct Level {
    std::vector<int> groups;             // For each node of the level below, its index on this one.
    std::vector<std::vector<Gap>> gaps;  // By that index.
};

// Joins nodes to their nearest neighbours' groups, shortest edge first. Returns each node's group,
// and leaves one node of each group in `nodes`.
std::vector<int> coarsen(const Metric& metric, std::vector<int>& nodes,
                         const std::vector<int>& nearest) {
    constexpr int none = -1;
    std::vector<std::pair<double, int>> edges;
    edges.reserve(nodes.size());
    for (int index = 0; index < std::ssize(nodes); ++index) {
        edges.emplace_back(metric.shorter_way(nodes[index], nodes[nearest[index]]), index);
    }
    std::ranges::sort(edges);
    std::vector<int> groups(nodes.size(), none);
    std::vector<int> kept;
    const auto start_group = [&](int index) {
        if (groups[index] == none) {
            groups[index] = static_cast<int>(kept.size());
            kept.push_back(nodes[index]);
        }
    };
    auto to_drop = static_cast<int>((1 - kept_share) * static_cast<double>(nodes.size()));
    for (const auto& [length, index] : edges) {
        if (groups[index] == none && to_drop-- > 0) {
            start_group(nearest[index]);
            groups[index] = groups[nearest[index]];
        }
        start_group(index);
    }
    nodes = std::move(kept);
    return groups;
}

class GapFinder {
public:
    GapFinder(const Metric& metric, const Neighbours& nearest, int width, int first)
        : metric_(metric), nearest_(nearest), width_(width), first_(first) {
        std::vector<int> nodes(metric.size() - first);
        std::iota(nodes.begin(), nodes.end(), first);
        std::vector<int> closest(nodes.size());
        std::ranges::transform(nodes, closest.begin(),
                               [&](int node) { return nearest.of(node).front() - first; });
        while (nodes.size() > 2) {
            Level& level = levels_.emplace_back(Level{coarsen(metric, nodes, closest), {}});
            level.gaps.resize(nodes.size());
            const Neighbours coarse(metric.renumbered(nodes), coarse_neighbours);
            for (int index = 0; index < std::ssize(nodes) && coarse.count() > 0; ++index) {
                closest[index] = coarse.of(index).front();
                for (const int other : coarse.of(index)) {
                    if (index < other || std::ranges::count(coarse.of(other), index) == 0) {
                        probe(nodes[index], nodes[other], level.gaps[index], level.gaps[other]);
                    }
                }
            }
        }
    }

    void append_candidates(int node, std::vector<int>& list) {
        across_.clear();
        for (int index = node - first_; const Level& level : levels_) {
            index = level.groups[index];
            for (const auto& [far_side, width] : level.gaps[index]) {
                if (const double way = metric_.shorter_way(node, far_side); way <= reach * width) {
                    across_.emplace_back(way, far_side);
                }
            }
        }
        std::ranges::sort(across_);
        const auto begin = std::ssize(list);
        const auto hidden = [&](int candidate) {
            const double way = metric_.shorter_way(node, candidate);
            return std::any_of(list.begin() + begin, list.end(), [&](int chosen) {
                return metric_.shorter_way(chosen, candidate) <= hiding * way;
            });
        };
        for (auto [way, candidate] : across_) {
            if (std::ssize(list) - begin < FarNeighbours::most && !hidden(candidate)) {
                for (int step = 0; step < most_steps && approach(candidate, node, way); ++step) {
                }
                if (!covers(node, way) && !hidden(candidate)) {
                    list.push_back(candidate);
                }
            }
        }
        std::ranges::sort(list.begin() + begin, list.end(), {}, [&](int candidate) {
            return std::pair(metric_.shorter_way(node, candidate), candidate);
        });
    }

private:
    // Whether the node's near neighbours reach this far.
    bool covers(int node, double way) const {
        return way <= metric_.shorter_way(node, nearest_.of(node)[width_ - 1]);
    }

    // Moves to the near neighbour that is closest to `goal`, if that shortens `way`.
    bool approach(int& node, int goal, double& way) const {
        const int start = node;
        for (const int other : nearest_.of(start).first(width_)) {
            if (const double rest = metric_.shorter_way(other, goal); rest < way) {
                way = rest;
                node = other;
            }
        }
        return node != start;
    }

    // The same by way of a neighbour, and only far from the goal. A long walk among random points
    // meets some node with no neighbour ahead, which is no gap.
    bool sidestep(int& node, int goal, double& way) const {
        constexpr double far = 8;
        if (covers(node, way / far)) {
            return false;
        }
        return std::ranges::any_of(nearest_.of(node).first(width_), [&](int other) {
            const bool closer = approach(other, goal, way);
            node = closer ? other : node;
            return closer;
        });
    }

    // Whether most of the node's neighbours roughly keep the triangle inequality towards the goal.
    // In a matrix without geometry every walk gets stuck, and there are no clusters.
    bool in_triangle(int node, int goal, double way) const {
        const auto keeps = [&](int other) {
            return metric_.shorter_way(other, goal) <=
                   1.5 * (way + metric_.shorter_way(node, other));
        };
        return 4 * std::ranges::count_if(nearest_.of(node).first(width_), keeps) > 3 * width_;
    }

    void probe(int a, int b, std::vector<Gap>& from_a, std::vector<Gap>& from_b) const {
        double way = metric_.shorter_way(a, b);
        while (!(covers(a, way) && covers(b, way))) {
            if (!approach(a, b, way) && !approach(b, a, way) && !sidestep(a, b, way) &&
                !sidestep(b, a, way)) {
                if (in_triangle(a, b, way) && in_triangle(b, a, way)) {
                    from_a.push_back({b, way});
                    from_b.push_back({a, way});
                }
                return;
            }
        }
    }

    const Metric& metric_;
    const Neighbours& nearest_;
    int width_;
    int first_;
    std::vector<Level> levels_;
    std::vector<std::pair<double, int>> across_;
};

}  // namespace

FarNeighbours::FarNeighbours(const Metric& metric, const Neighbours& nearest, int width, int first)
    : starts_(metric.size() + 1) {
    if (metric.size() - first <= width + 1) {
        return;
    }
    GapFinder finder(metric, nearest, width, first);
    for (int node = first; node < metric.size(); ++node) {
        finder.append_candidates(node, nodes_);
        starts_[node + 1] = nodes_.size();
    }
}

}  // namespace geometry
