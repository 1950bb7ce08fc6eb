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
    const ArrayTour& array = space.array;
    const bool directed = space.problem.directed();
    Lengths lengths = array.lengths();
    order_.resize(array.size());
    int node = 0;
    for (int& position : order_) {
        position = node;
        const int old_next = array.next(node);
        if (old_next != next(node)) {
            if (!has(node, old_next, directed)) {
                space.problem.count(node, old_next, -1, lengths);
            }
            if (directed || array.previous(node) != next(node)) {
                space.problem.count(node, next(node), 1, lengths);
                space.active.activate(std::array{node, next(node)});
            }
        }
        node = next(node);
    }
    space.array.replace(order_, lengths);
    space.edges_considered += array.size();
}

}  // namespace tour
