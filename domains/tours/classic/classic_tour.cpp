#include "tours/classic/classic_tour.hpp"

#include <algorithm>

namespace tour::classic {

inline void ClassicTour::note_sides(int city, int one, int other) {
    City& known = cities_[city];
    const std::array sides{std::min(one, other), std::max(one, other)};
    if (sides[0] != known.sides[0] || sides[1] != known.sides[1]) {
        known.sides = sides;
        known.legs = {scratch_.distance(city, sides[0]), scratch_.distance(city, sides[1])};
        known.stale = true;
        for (const int watcher : scratch_.neighbour_lists.watchers(city)) {
            cities_[watcher].stale = true;
        }
        scratch_.work_counter.add(4);
    }
}

void ClassicTour::load(const Order& order) {
    order_ = order;
    forward_ = true;
    for (int position = 0; position < scratch_.size; ++position) {
        cities_[order[position]].position = position;
        note_sides(order[position], order[scratch_.before(position)],
                   order[scratch_.after(position)]);
    }
    scratch_.work_counter.add(scratch_.size);
}

void ClassicTour::store(Order& order) const {
    const int position = cities_[order.front()].position;
    if (forward_) {
        std::rotate_copy(order_.begin(), order_.begin() + position, order_.end(), order.begin());
    } else {
        std::rotate_copy(order_.rbegin(), order_.rend() - position - 1, order_.rend(),
                         order.begin());
    }
}

void ClassicTour::reverse(int first, int last) {
    const std::array ends{previous(first), first, last, next(last)};
    int count = steps(first, last) + 1;
    // Reversing the rest and turning round gives the same tour.
    const bool turns = 2 * count > scratch_.size;
    int low = cities_[turns ? ends[3] : first].position;
    int high = cities_[turns ? ends[0] : last].position;
    if (!forward_) {
        std::swap(low, high);
    }
    if (turns) {
        count = scratch_.size - count;
        forward_ = !forward_;
    }
    for (int left = count / 2; left > 0; --left) {
        std::swap(order_[low], order_[high]);
        cities_[order_[low]].position = low;
        cities_[order_[high]].position = high;
        low = scratch_.after(low);
        high = scratch_.before(high);
    }
    for (const int city : ends) {
        note_sides(city, previous(city), next(city));
    }
    scratch_.work_counter.add(count / 2);
}

void ClassicTour::survey(int city) {
    City& known = cities_[city];
    const auto [one, other] = known.sides;
    double best_with_one = -jm::infinity;
    double best_with_other = -jm::infinity;
    for (const NeighbourLists::Near& near : scratch_.neighbour_lists.candidates(city)) {
        double gain = -jm::infinity;
        for (const int third : cities_[near.city].sides) {
            if (third != city) {
                gain = std::max(gain, leg(near.city, third) - scratch_.distance(city, third));
            }
        }
        if (near.city != one) {
            best_with_one = std::max(best_with_one, gain - scratch_.distance(one, near.city));
        }
        if (near.city != other) {
            best_with_other = std::max(best_with_other, gain - scratch_.distance(other, near.city));
        }
    }
    known.prospects = {std::max(best_with_one + known.legs[0], 0.0),
                       std::max(best_with_other + known.legs[1], 0.0)};
    known.stale = false;
    scratch_.work_counter.add(50);
}

}  // namespace tour::classic
