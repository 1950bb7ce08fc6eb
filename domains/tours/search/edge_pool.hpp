#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/far_neighbours.hpp"
#include "tours/search/assignment.hpp"

namespace tour {

enum class Side { outgoing, incoming };

// For each node, the edges that fewer than `width` of its others dominate. Whatever the weights,
// the node's `width` cheapest edges are among them. Assignment potentials count as part of the
// length.
class EdgePool {
public:
    static constexpr int width = 10;

    explicit EdgePool(const Problem& problem);

    // A node has a list for each side if the problem is directed, and otherwise one.
    std::size_t lists() const { return starts_.size() - 1; }
    std::size_t list(int node, Side side) const {
        return node + (side == Side::incoming ? incoming_offset_ : 0);
    }
    std::span<const int> nodes(std::size_t list) const {
        return std::span(nodes_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
    }
    // A row of lengths for each of the list's nodes.
    const double* lengths(std::size_t list) const {
        return lengths_.data() + starts_[list] * objectives_;
    }

    const AssignmentPotentials& potentials() const { return potentials_; }

    // Nodes in the next clusters, by each objective's distances.
    const std::vector<geometry::FarNeighbours>& far_neighbours() const { return far_neighbours_; }

    // The mean length of a node's two shortest edges. Always positive.
    double short_edge(int objective) const { return short_edges_[objective]; }

private:
    void add_nearest(const Problem& problem, const geometry::Neighbours& neighbours);
    void add_undominated(const Problem& problem, Side side);
    void measure_short_edges(int size);

    int objectives_;
    int incoming_offset_;
    AssignmentPotentials potentials_;
    std::vector<std::size_t> starts_{0};
    std::vector<int> nodes_;
    std::vector<double> lengths_;
    std::vector<geometry::FarNeighbours> far_neighbours_;
    Lengths short_edges_{};
};

}  // namespace tour
