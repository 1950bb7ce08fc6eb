#include "tours/search/ab_cycles.hpp"

namespace tour {

void AbCycles::compare(const Order& other) {
    const Order& order = space_.array.order();
    const int size = space_.array.size();
    theirs_.assign(other);
    ours_.clear(size);
    nodes_.clear();
    int from = order.back();
    for (const int to : order) {
        if (theirs_.has(from, to, space_.problem.directed())) {
            theirs_.remove(from, to);
        } else {
            ours_.set(from, to);
            nodes_.push_back(from);
        }
        from = to;
    }
    reached_at_.resize(size, Links::none);
    space_.edges_considered += size;
}

// Walks out by our edges and back by theirs until it meets itself. What came before the meeting is
// put back.
std::span<const int> AbCycles::take_cycle(int start) {
    if (random_neighbour(ours_, start, true) == Links::none) {
        return {};
    }
    walk_.clear();
    int node = start;
    while (reached_at_[node] == Links::none) {
        reached_at_[node] = static_cast<int>(walk_.size());
        const int middle = random_neighbour(ours_, node, true);
        const int end = random_neighbour(theirs_, middle, false);
        ours_.remove(node, middle);
        theirs_.remove(end, middle);
        walk_.push_back(node);
        walk_.push_back(middle);
        node = end;
    }
    const auto cycle_start = static_cast<std::size_t>(reached_at_[node]);
    for (std::size_t step = 0; step < walk_.size(); step += 2) {
        reached_at_[walk_[step]] = Links::none;
        if (step < cycle_start) {
            ours_.add(walk_[step], walk_[step + 1]);
            theirs_.add(walk_[step + 2], walk_[step + 1]);
        }
    }
    return std::span(walk_).subspan(cycle_start);
}

int AbCycles::random_neighbour(const Links& links, int node, bool forward) {
    if (space_.problem.directed()) {
        return forward ? links.next(node) : links.previous(node);
    }
    const bool both = links.next(node) != Links::none && links.previous(node) != Links::none;
    return both && space_.random.chance(0.5) ? links.previous(node)
                                             : links.onward(Links::none, node);
}

}  // namespace tour
