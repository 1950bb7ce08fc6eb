#include "tours/search/k_opt_move.hpp"

#include <algorithm>

namespace tour {

KOptMove KOptMove::with(const KOptMove& other) const {
    KOptMove both = *this;
    std::ranges::copy(other.nodes(), both.ends.begin() + count);
    both.second = count;
    both.count += other.count;
    return both;
}

Lengths KOptMove::result(const Problem& problem, const ArrayTour& array) const {
    Lengths lengths = array.lengths();
    for (int end = 0; end < count; end += 2) {
        const int node = ends[end];
        if (!problem.directed() || array.next(node) == ends[end + 1]) {
            problem.count(node, ends[end + 1], -1, lengths);
            problem.count(node, ends[partner(end)], 1, lengths);
        } else {
            problem.count(ends[end + 1], node, -1, lengths);
            problem.count(ends[partner(end)], node, 1, lengths);
        }
    }
    return lengths;
}

// Most candidates are invalid, and which are cannot be predicted, so this hardly branches.
Rearrangement::Rearrangement(const KOptMove& exchange, const ArrayTour& array)
    : array_(array), segments_(exchange.count / 2) {
    PerEdge<int> positions;
    PerEdge<int> backward;
    for (int edge = 0; edge < segments_; ++edge) {
        const int from = array.position(exchange.ends[2 * edge]);
        const int to = array.position(exchange.ends[2 * edge + 1]);
        backward[edge] = static_cast<int>(array.wrap(from + 1) != to);
        positions[edge] = from + backward[edge] * (to - from);
    }
    std::array<int, 2 * KOptMove::most_edges> ports;
    unsigned ranks = 0;
    for (int edge = 0; edge < segments_; ++edge) {
        int rank = 0;
        for (int other = 0; other < segments_; ++other) {
            rank += static_cast<int>(positions[other] < positions[edge]);
        }
        ranks |= 1U << rank;
        cuts_[rank] = positions[edge];
        ports[2 * edge] = 2 * rank + backward[edge];
        ports[2 * edge + 1] = ports[2 * edge] ^ 1;
    }
    if (ranks + 1 != 1U << segments_) {
        return;  // An edge is removed twice.
    }
    for (int end = 1; end < exchange.count; end += 2) {
        const int partner = exchange.partner(end);
        joined_[ports[end]] = ports[partner];
        joined_[ports[partner]] = ports[end];
    }
    int early_returns = 0;
    for (int port = 0, visited = 1; visited < segments_; ++visited) {
        port = far_port(joined_[port]);
        early_returns += static_cast<int>(port == 0);
    }
    valid_ = early_returns == 0;
}

int Rearrangement::far_port(int port) const {
    const int ports = 2 * segments_;
    const int far = port + 2 * (port & 1) - 1;
    return far + ports * (static_cast<int>(far < 0) - static_cast<int>(far == ports));
}

std::span<const Flip> Rearrangement::flips() {
    PerEdge<int> sizes;
    int anchor = 0;
    for (int cut = 0; cut < segments_; ++cut) {
        sizes[cut] = array_.wrap(cuts_[(cut + 1) % segments_] - cuts_[cut] + array_.size());
        anchor = sizes[cut] > sizes[anchor] ? cut : anchor;
    }
    PerEdge<Segment> wanted;  // The segments that are to follow the anchor.
    for (int exit = far_port(2 * anchor + 1), slot = 0; slot + 1 < segments_; ++slot) {
        const int entrance = joined_[exit];
        exit = far_port(entrance);
        const bool reversed = entrance % 2 == 0;
        wanted[slot] = {(reversed ? exit : entrance) / 2, reversed};
    }
    const int moving = segments_ - 1;
    PerEdge<Segment> present;
    for (int slot = 0; slot < moving; ++slot) {
        present[slot] = {(anchor + 1 + slot) % segments_, false};
    }
    std::size_t count = 0;
    int position = array_.wrap(cuts_[present[0].index] + 1);
    const auto reverse = [&](int first, int last) {
        std::reverse(present.begin() + first, present.begin() + last + 1);
        int positions = 0;
        for (int slot = first; slot <= last; ++slot) {
            present[slot].reversed = !present[slot].reversed;
            positions += sizes[present[slot].index];
        }
        if (positions > 1) {
            flips_[count++] = {position, positions};
        }
    };
    for (int slot = 0; slot < moving; ++slot) {
        int found = slot;
        while (present[found].index != wanted[slot].index) {
            ++found;
        }
        if (found > slot) {
            reverse(slot, found);
        }
        if (present[slot].reversed != wanted[slot].reversed) {
            reverse(slot, slot);
        }
        position = array_.wrap(position + sizes[present[slot].index]);
    }
    return std::span(flips_).first(count);
}

}  // namespace tour
