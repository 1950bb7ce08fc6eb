#include "tours/search/links.hpp"

#include <utility>

namespace tour {

void Links::assign(const Order& order) {
    links_.resize(order.size());
    int from = order.back();
    for (const int to : order) {
        set(std::exchange(from, to), to);
    }
}

void Links::commit(Workspace& space) {
    const Ring& ring = space.ring;
    const bool directed = space.problem.directed();
    Lengths lengths = ring.lengths();
    order_.resize(ring.size());
    int node = 0;
    for (int& place : order_) {
        place = node;
        const int old_next = ring.next(node);
        if (old_next != next(node)) {
            if (!has(node, old_next, directed)) {
                space.problem.count(node, old_next, -1, lengths);
            }
            if (directed || ring.previous(node) != next(node)) {
                space.problem.count(node, next(node), 1, lengths);
                space.awake.wake(std::array{node, next(node)});
            }
        }
        node = next(node);
    }
    space.ring.replace(order_, lengths);
    space.edges_considered += ring.size();
}

}  // namespace tour
