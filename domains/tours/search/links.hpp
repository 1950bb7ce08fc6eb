#pragma once

#include <array>
#include <vector>

#include "tours/search/workspace.hpp"

namespace tour {

// Each node's two neighbours, in a structure that need not be one tour yet. On a directed problem
// the successor always comes first; otherwise either may, unless the links are oriented.
class Links {
public:
    static constexpr int none = -1;

    // Makes that many nodes, none linked.
    void clear(int size) { links_.assign(size, {none, none}); }
    // Makes the oriented links of a tour.
    void assign(const Order& order);

    int next(int node) const { return links_[node][0]; }
    int previous(int node) const { return links_[node][1]; }
    // The neighbour of `node` that is not `from`.
    int onward(int from, int node) const {
        return next(node) != from ? next(node) : previous(node);
    }
    bool has(int from, int to, bool directed) const {
        return next(from) == to || (!directed && previous(from) == to);
    }

    // For oriented links: overwrites what is there.
    void set(int from, int to) {
        links_[from][0] = to;
        links_[to][1] = from;
    }
    // For links in any orientation: uses free entries, and frees them.
    void add(int from, int to) {
        links_[from][next(from) == none ? 0 : 1] = to;
        links_[to][previous(to) == none ? 1 : 0] = from;
    }
    void remove(int from, int to) {
        links_[from][next(from) == to ? 0 : 1] = none;
        links_[to][previous(to) == from ? 1 : 0] = none;
    }

    // Replaces the current tour by the tour that the oriented links form, and activates the changed
    // nodes.
    void commit(Workspace& space);

private:
    std::vector<std::array<int, 2>> links_;
    Order order_;
};

}  // namespace tour
