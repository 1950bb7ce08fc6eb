#include "pareto/indicators.hpp"

#include <algorithm>
#include <cmath>

#include "journeyman/base.hpp"

namespace journeyman {
namespace {

using Row = Points::Row;

// A k-d tree that minimises any measure with a bound on boxes. Two of the three measures here are
// no metrics, which libraries for nearest neighbours need.
class BoxTree {
public:
    explicit BoxTree(const Points& points) : points_(points), rows_(all_rows(points)) {
        build(0, rows_.size());
    }

    // `bound(low, high)` is the least value in a box, and so a point's value where both are one.
    template <class Bound>
    double least(const Bound& bound) const {
        double best = jm::infinity;
        descend(nodes_.front(), bound, best);
        return best;
    }

private:
    struct Node {
        Extent box;
        std::size_t begin;
        std::size_t end;
        std::size_t left = 0;  // Zero in a leaf.
        std::size_t right = 0;
    };

    std::size_t build(std::size_t begin, std::size_t end) {
        const std::size_t index = nodes_.size();
        const Extent box(points_.subset(std::span(rows_).subspan(begin, end - begin)));
        nodes_.push_back({box, begin, end});
        if (end - begin > 8) {
            std::size_t axis = 0;
            for (std::size_t k = 1; k < box.low.size(); ++k) {
                axis = box.high[k] - box.low[k] > box.high[axis] - box.low[axis] ? k : axis;
            }
            const std::size_t middle = (begin + end) / 2;
            std::nth_element(rows_.begin() + begin, rows_.begin() + middle, rows_.begin() + end,
                             [&](auto a, auto b) { return points_[a][axis] < points_[b][axis]; });
            const std::size_t left = build(begin, middle);
            const std::size_t right = build(middle, end);
            nodes_[index].left = left;
            nodes_[index].right = right;
        }
        return index;
    }

    template <class Bound>
    void descend(const Node& node, const Bound& bound, double& best) const {
        if (node.left == 0) {
            for (std::size_t rank = node.begin; rank < node.end; ++rank) {
                best = std::min(best, bound(points_[rows_[rank]], points_[rows_[rank]]));
            }
            return;
        }
        const auto rated = [&](std::size_t child) {
            return std::pair(bound(nodes_[child].box.low, nodes_[child].box.high), child);
        };
        const auto [near, far] = std::minmax({rated(node.left), rated(node.right)});
        for (const auto& [value, child] : {near, far}) {
            if (value < best) {
                descend(nodes_[child], bound, best);
            }
        }
    }

    const Points& points_;
    std::vector<std::size_t> rows_;
    std::vector<Node> nodes_;
};

// `gap(target, low, high)` is the least difference that counts within one objective's interval.
template <class Gap>
double mean_distance(const Points& front, const Points& reference, Gap gap) {
    const BoxTree tree(front);
    double total = 0;
    for (std::size_t row = 0; row < reference.size(); ++row) {
        const Row target = reference[row];
        total += std::sqrt(tree.least([&](Row low, Row high) {
            double sum = 0;
            for (std::size_t k = 0; k < target.size(); ++k) {
                const double difference = gap(target[k], low[k], high[k]);
                sum += difference * difference;
            }
            return sum;
        }));
    }
    return total / static_cast<double>(reference.size());
}

// How far the best point stays behind the target in its worst objective.
double shortfall(const BoxTree& tree, Row target) {
    return tree.least([&](Row low, Row /*high*/) {
        double worst = -jm::infinity;
        for (std::size_t k = 0; k < target.size(); ++k) {
            worst = std::max(worst, low[k] - target[k]);
        }
        return worst;
    });
}

}  // namespace

double igd(const Points& front, const Points& reference) {
    return mean_distance(front, reference, [](double target, double low, double high) {
        return std::clamp(target, low, high) - target;
    });
}

double igd_plus(const Points& front, const Points& reference) {
    return mean_distance(front, reference, [](double target, double low, double /*high*/) {
        return std::max(low - target, 0.0);
    });
}

double additive_epsilon(const Points& front, const Points& reference) {
    const BoxTree tree(front);
    double epsilon = -jm::infinity;
    for (std::size_t row = 0; row < reference.size(); ++row) {
        epsilon = std::max(epsilon, shortfall(tree, reference[row]));
    }
    return epsilon;
}

double share_found(const Points& front, const Points& reference) {
    const BoxTree tree(front);
    std::vector<double> target(reference.objectives());
    double found = 0;
    for (std::size_t row = 0; row < reference.size(); ++row) {
        std::ranges::transform(reference[row], target.begin(),
                               [](double value) { return value + 1e-12 * std::abs(value); });
        found += shortfall(tree, target) <= 0 ? 1 : 0;
    }
    return found / static_cast<double>(reference.size());
}

}  // namespace journeyman
