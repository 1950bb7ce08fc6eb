#include "tours/classic/insertion.hpp"

#include <algorithm>

namespace tour::classic {

Order nearest_neighbour_order(Toolkit& kit) {
    Order order(kit.size);
    std::iota(order.begin(), order.end(), 0);
    std::vector<int> places = order;
    const auto bring = [&](int city, int place) {
        std::swap(order[place], order[places[city]]);
        places[order[places[city]]] = places[city];
        places[city] = place;
    };
    bring(kit.random.below(kit.size), 0);
    for (int place = 1; place < kit.size; ++place) {
        const int last = order[place - 1];
        const auto near = kit.vicinity.of(last);
        const auto free = std::ranges::find_if(
            near, [&](const Vicinity::Near& other) { return places[other.city] >= place; });
        if (free != near.end()) {
            bring(free->city, place);
        } else if (!kit.effort.expired()) {
            bring(std::ranges::min(std::span(order).subspan(place), {},
                                   [&](int city) { return kit.distance(last, city); }),
                  place);
            kit.effort.add(kit.size - place);
        }
    }
    return order;
}

double Insertion::rebuild(Order& order, double share) {
    link(order);
    const auto places = kit_.draw_places(1 + static_cast<int>(share * (kit_.size - 1)));
    double added = 0;
    for (const int place : places) {
        added -= remove(order[place]);
    }
    for (const int place : places) {
        if (kit_.effort.expired()) {
            return 0;
        }
        added += insert(order[place], nearest_edge(order[place]));
    }
    for (int city = first_; int& visited : order) {
        visited = std::exchange(city, links_[city].next);
    }
    return added;
}

void Insertion::link(const Order& order) {
    for (int place = 0; place < kit_.size; ++place) {
        links_[order[place]] = {order[kit_.before(place)], order[kit_.after(place)],
                                static_cast<double>(place)};
    }
    first_ = order.front();
    kit_.effort.add(kit_.size);
}

double Insertion::remove(int city) {
    const int previous = links_[city].previous;
    const int next = std::exchange(links_[city].next, absent);
    links_[previous].next = next;
    links_[next].previous = previous;
    first_ = first_ == city ? next : first_;
    return kit_.distance(previous, city) + kit_.distance(city, next) -
           kit_.distance(previous, next);
}

// The edge that closes the tour counts as its first.
double Insertion::insert(int city, Edge edge) {
    Link& next = links_[edge.to];
    const int previous = std::exchange(next.previous, city);
    links_[previous].next = city;
    links_[city] = {previous, edge.to,
                    edge.to == first_ ? next.rank - 1 : (links_[previous].rank + next.rank) / 2};
    first_ = edge.to == first_ ? city : first_;
    return edge.legs - kit_.distance(previous, edge.to);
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
    for (const auto& [other, distance] : kit_.vicinity.of(city)) {
        if (2 * distance > best.legs) {
            return best;
        }
        if (const Link& link = links_[other]; link.next != absent) {
            consider({other, distance + kit_.distance(city, link.previous)}, best);
            consider({link.next, distance + kit_.distance(city, link.next)}, best);
        }
        kit_.effort.add(6);
    }
    int to = first_;
    double leg_in = kit_.distance(city, links_[to].previous);
    do {
        const double leg_out = kit_.distance(city, to);
        consider({to, std::exchange(leg_in, leg_out) + leg_out}, best);
        to = links_[to].next;
    } while (to != first_);
    kit_.effort.add(kit_.size);
    return best;
}

}  // namespace tour::classic
