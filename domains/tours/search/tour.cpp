#include "tours/search/tour.hpp"

#include <algorithm>
#include <utility>

namespace tour {

Tour Tour::of(const Problem& problem, Order order) {
    Tour made;
    made.lengths = problem.measure(order);
    made.base = std::make_shared<const Order>(std::move(order));
    return made;
}

void Tour::unfold(Order& order) const {
    order = *base;
    const int size = static_cast<int>(order.size());
    for (const Flip& flip : flips) {
        int low = flip.first;
        int high = flip.first + flip.count - 1;
        for (; high >= size && low < size; ++low, --high) {
            std::swap(order[low], order[high - size]);
        }
        const int wrapped = low >= size ? size : 0;
        if (low < high) {
            std::reverse(order.begin() + (low - wrapped), order.begin() + (high - wrapped + 1));
        }
    }
}

int Comparison::differing_edges(const Tour& a, const Tour& b) {
    if (a.base == b.base && a.flips == b.flips) {
        return 0;
    }
    a.unfold(order_);
    next_.resize(order_.size());
    int from = order_.back();
    for (const int to : order_) {
        next_[std::exchange(from, to)] = to;
    }
    b.unfold(order_);
    int differing = 0;
    from = order_.back();
    for (const int to : order_) {
        differing += next_[from] == to || (!directed_ && next_[to] == from) ? 0 : 1;
        from = to;
    }
    return differing;
}

}  // namespace tour
