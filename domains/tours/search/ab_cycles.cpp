#include "tours/search/ab_cycles.hpp"

namespace tour {

void AbCycles::compare(const Order& other) {
    const ArrayTour& array = space_.array;
    const bool directed = space_.problem.directed();
    const int size = array.size();
    ours_.clear(size);
    theirs_.clear(size);
    reached_at_.resize(size, Links::none);
    differing_.resize(size);
    // The pass over all edges has no branch.
    int count = 0;
    int last = other.back();
    for (int position = 0; position < size; ++position) {
        differing_[count] = position;
        count += array.has(last, other[position], directed) ? 0 : 1;
        last = other[position];
    }
    nodes_.clear();
    const auto their = [&](int position) { return other[array.wrap(position)]; };
    for (const int position : std::span(differing_).first(count)) {
        theirs_.set(their(position + size - 1), their(position));
        for (const int end : {position + size - 1, position}) {
            const int node = their(end);
            const int next = array.next(node);
            const int at = array.wrap(end);
            if (next != their(at + 1) && (directed || next != their(at + size - 1)) &&
                ours_.next(node) == Links::none) {
                ours_.set(node, next);
                nodes_.push_back(node);
            }
        }
    }
    space_.edges_considered += size / 2 + 4 * count;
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
