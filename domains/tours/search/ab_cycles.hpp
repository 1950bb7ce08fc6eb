#pragma once

#include <span>
#include <vector>

#include "tours/search/links.hpp"

namespace tour {

// The edges in which the current tour and another tour differ, as cycles that alternate between the
// two.
class AbCycles {
public:
    explicit AbCycles(Workspace& space) : space_(space) {}

    void compare(const Order& other);
    // The nodes whose edge to the next only the current tour has.
    const std::vector<int>& nodes() const { return nodes_; }
    // Takes out a random cycle that can be reached from the node, and gives its ends as `Exchange`
    // has them. They last until the next call, and are empty once the node has no edge left.
    std::span<const int> take_cycle(int start);

private:
    int random_neighbour(const Links& links, int node, bool forward);

    Workspace& space_;
    Links ours_;    // The edges that only the current tour has, and are still to be had,
    Links theirs_;  // and likewise the other tour.
    std::vector<int> nodes_;
    // The positions that the other tour reaches by an edge of its own.
    std::vector<int> differing_;
    std::vector<int> walk_;
    std::vector<int> reached_at_;
};

}  // namespace tour
