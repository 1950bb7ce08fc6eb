#include "tours/search/edge_pool.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/neighbours.hpp"

namespace tour {
namespace {

// With many objectives hardly an edge is dominated, so the lists need a limit.
constexpr std::size_t longest_list = 256;

// The edges of one node, from which it picks those that few others dominate.
class EdgeFilter {
public:
    EdgeFilter(const Problem& problem, const AssignmentPotentials& potentials)
        : problem_(problem),
          potentials_(potentials),
          objectives_(problem.objectives()),
          lengths_(static_cast<std::size_t>(problem.size()) * objectives_) {}

    const double* lengths(int other) const { return &lengths_[other * objectives_]; }

    const std::vector<int>& pick(int node, Side side) {
        rank(node, side);
        drop_far_edges();
        std::sort(ranked_.begin(), ranked_.end());
        picked_.clear();
        for (const auto& [sum, other] : ranked_) {
            if (picked_.size() < longest_list && !dominated_often(other)) {
                picked_.push_back(other);
            }
        }
        return picked_;
    }

private:
    // By a sum of scaled lengths, so that no edge comes before one that dominates it.
    void rank(int node, Side side) {
        Lengths totals{};
        for (int other = 0; other < problem_.size(); ++other) {
            const auto [from, to] =
                side == Side::outgoing ? std::pair(node, other) : std::pair(other, node);
            for (int k = 0; k < objectives_; ++k) {
                const double length = problem_.length(k, from, to) + potentials_.of(from, to);
                lengths_[other * objectives_ + k] = length;
                totals[k] += std::abs(length);
            }
        }
        for (double& total : totals) {
            total = total > 0 ? 1 / total : 0;
        }
        ranked_.clear();
        for (int other = 0; other < problem_.size(); ++other) {
            // Among equal edges each node prefers others, or all would list the same few.
            double sum = 1e-18 * (other > node ? other - node : other - node + problem_.size());
            for (int k = 0; k < objectives_; ++k) {
                sum += lengths(other)[k] * totals[k];
            }
            if (other != node) {
                ranked_.emplace_back(sum, other);
            }
        }
    }

    // Drops what all of the best-ranked edges dominate, which spares sorting most of the star.
    void drop_far_edges() {
        if (ranked_.size() <= EdgePool::width) {
            return;
        }
        const auto rest = ranked_.begin() + EdgePool::width;
        std::partial_sort(ranked_.begin(), rest, ranked_.end());
        Lengths corner;
        corner.fill(-jm::infinity);
        for (auto best = ranked_.begin(); best != rest; ++best) {
            for (int k = 0; k < objectives_; ++k) {
                corner[k] = std::max(corner[k], lengths(best->second)[k]);
            }
        }
        const auto far = [&](const auto& edge) { return covers(corner.data(), edge.second); };
        ranked_.erase(std::remove_if(rest, ranked_.end(), far), ranked_.end());
    }

    bool covers(const double* better, int other) const {
        bool all = true;
        for (int k = 0; k < objectives_; ++k) {
            all &= better[k] <= lengths(other)[k];
        }
        return all;
    }

    bool dominated_often(int other) const {
        int better = 0;
        return std::ranges::any_of(picked_, [&](int rival) {
            better += covers(lengths(rival), other) ? 1 : 0;
            return better == EdgePool::width;
        });
    }

    const Problem& problem_;
    const AssignmentPotentials& potentials_;
    int objectives_;
    std::vector<double> lengths_;
    std::vector<std::pair<double, int>> ranked_;
    std::vector<int> picked_;
};

}  // namespace

EdgePool::EdgePool(const Problem& problem)
    : objectives_(problem.objectives()),
      incoming_offset_(problem.directed() ? problem.size() : 0),
      potentials_(assignment_potentials(problem)) {
    const bool plain = objectives_ == 1 && !problem.directed();
    for (int k = 0; k < objectives_; ++k) {
        const geometry::Neighbours nearest(problem.metric(k), width);
        far_neighbours_.emplace_back(problem.metric(k), nearest, width);
        if (plain) {
            add_nearest(problem, nearest);
        }
    }
    if (!plain) {
        add_undominated(problem, Side::outgoing);
        if (problem.directed()) {
            add_undominated(problem, Side::incoming);
        }
    }
    measure_short_edges(problem.size());
}

void EdgePool::add_nearest(const Problem& problem, const geometry::Neighbours& neighbours) {
    for (int node = 0; node < problem.size(); ++node) {
        for (const int other : neighbours.of(node)) {
            nodes_.push_back(other);
            lengths_.push_back(problem.length(0, node, other));
        }
        starts_.push_back(nodes_.size());
    }
}

void EdgePool::add_undominated(const Problem& problem, Side side) {
    EdgeFilter filter(problem, potentials_);
    for (int node = 0; node < problem.size(); ++node) {
        for (const int other : filter.pick(node, side)) {
            nodes_.push_back(other);
            lengths_.insert(lengths_.end(), filter.lengths(other),
                            filter.lengths(other) + objectives_);
        }
        starts_.push_back(nodes_.size());
    }
}

void EdgePool::measure_short_edges(int size) {
    for (int k = 0; k < objectives_; ++k) {
        double total = 0;
        for (int node = 0; node < size; ++node) {
            double shortest = jm::infinity;
            double second = jm::infinity;
            for (std::size_t edge = 0; edge < nodes(node).size(); ++edge) {
                const double length = std::abs(lengths(node)[edge * objectives_ + k] -
                                               potentials_.of(node, nodes(node)[edge]));
                second = std::min(second, std::max(shortest, length));
                shortest = std::min(shortest, length);
            }
            total += second < jm::infinity ? (shortest + second) / 2 : 0;
        }
        short_edges_[k] = total > 0 ? total / size : 1;
    }
}

}  // namespace tour
