#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "geometry/neighbours.hpp"

namespace geometry {

// For each node, candidates beyond the gaps that its nearest neighbours do not cross: in the next
// towns, on the parallel street, at the next addresses. They serve as quadrant or Delaunay
// neighbours do, but follow from distances alone. Evenly spread nodes have hardly any.
class FarNeighbours {
public:
    static constexpr int most = 8;

    FarNeighbours() = default;
    // Only the first `width` of each node's `nearest` count as near. Nodes below `first` have empty
    // lists, and appear in none.
    FarNeighbours(const Metric& metric, const Neighbours& nearest, int width, int first = 0);

    // Nearest first.
    std::span<const int> of(int node) const {
        return std::span(nodes_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }

private:
    std::vector<std::size_t> starts_;
    std::vector<int> nodes_;
};

}  // namespace geometry
