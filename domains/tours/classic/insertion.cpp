#include "tours/classic/insertion.hpp"

#include <algorithm>

namespace tour::classic {

Order nearest_neighbour_order(Scratch& scratch) {
    Order order(scratch.size);
    std::iota(order.begin(), order.end(), 0);
    std::vector<int> positions = order;
    const auto bring = [&](int city, int position) {
        std::swap(order[position], order[positions[city]]);
        positions[order[positions[city]]] = positions[city];
        positions[city] = position;
    };
    bring(scratch.random.below(scratch.size), 0);
    for (int position = 1; position < scratch.size; ++position) {
        const int last = order[position - 1];
        const auto near = scratch.neighbour_lists.of(last);
        const auto free = std::ranges::find_if(near, [&](const NeighbourLists::Near& other) {
            return positions[other.city] >= position;
        });
        if (free != near.end()) {
            bring(free->city, position);
        } else if (!scratch.work_counter.expired()) {
            bring(std::ranges::min(std::span(order).subspan(position), {},
                                   [&](int city) { return scratch.distance(last, city); }),
                  position);
            scratch.work_counter.add(scratch.size - position);
        }
    }
    return order;
}

double Insertion::rebuild(Order& order, double share) {
    link(order);
    const auto positions =
        scratch_.draw_positions(1 + static_cast<int>(share * (scratch_.size - 1)));
    double added = 0;
    for (const int position : positions) {
        added -= remove(order[position]);
    }
    for (const int position : positions) {
        if (scratch_.work_counter.expired()) {
            return 0;
        }
        added += insert(order[position], nearest_edge(order[position]));
    }
    for (int city = first_; int& visited : order) {
        visited = std::exchange(city, links_[city].next);
    }
    return added;
}

void Insertion::link(const Order& order) {
    for (int position = 0; position < scratch_.size; ++position) {
        links_[order[position]] = {order[scratch_.before(position)],
                                   order[scratch_.after(position)], static_cast<double>(position)};
    }
    first_ = order.front();
    scratch_.work_counter.add(scratch_.size);
}

double Insertion::remove(int city) {
    const int previous = links_[city].previous;
    const int next = std::exchange(links_[city].next, absent);
    links_[previous].next = next;
    links_[next].previous = previous;
    first_ = first_ == city ? next : first_;
    return scratch_.distance(previous, city) + scratch_.distance(city, next) -
           scratch_.distance(previous, next);
}

// The edge that closes the tour counts as its first.
double Insertion::insert(int city, Edge edge) {
    Link& next = links_[edge.to];
    const int previous = std::exchange(next.previous, city);
    links_[previous].next = city;
    links_[city] = {previous, edge.to,
                    edge.to == first_ ? next.rank - 1 : (links_[previous].rank + next.rank) / 2};
    first_ = edge.to == first_ ? city : first_;
    return edge.legs - scratch_.distance(previous, edge.to);
}

inline void Insertion::consider(Edge edge, Edge& best) const {
    if (edge.legs == best.legs) [[unlikely]] {
        best.to = links_[edge.to].rank < links_[best.to].rank ? edge.to : best.to;
    }
    best.to = edge.legs < best.legs ? edge.to : best.to;
    best.legs = std::min(best.legs, edge.legs);
}

// The nearer end of the best edge is at most half its two legs away.
Insertion::Edge Insertion::nearest_edge(int city) {
    Edge best;
    for (const auto& [other, distance] : scratch_.neighbour_lists.of(city)) {
        if (2 * distance > best.legs) {
            return best;
        }
        if (const Link& link = links_[other]; link.next != absent) {
            consider({other, distance + scratch_.distance(city, link.previous)}, best);
            consider({link.next, distance + scratch_.distance(city, link.next)}, best);
        }
        scratch_.work_counter.add(6);
    }
    int to = first_;
    double leg_in = scratch_.distance(city, links_[to].previous);
    do {
        const double leg_out = scratch_.distance(city, to);
        consider({to, std::exchange(leg_in, leg_out) + leg_out}, best);
        to = links_[to].next;
    } while (to != first_);
    scratch_.work_counter.add(scratch_.size);
    return best;
}

}  // namespace tour::classic
