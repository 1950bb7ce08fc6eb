#include "tours/classic/circuit.hpp"

#include <algorithm>

namespace tour::classic {

inline void Circuit::note_sides(int city, int one, int other) {
    City& known = cities_[city];
    const std::array sides{std::min(one, other), std::max(one, other)};
    if (sides[0] != known.sides[0] || sides[1] != known.sides[1]) {
        known.sides = sides;
        known.legs = {kit_.distance(city, sides[0]), kit_.distance(city, sides[1])};
        known.stale = true;
        for (const int watcher : kit_.vicinity.watchers(city)) {
            cities_[watcher].stale = true;
        }
        kit_.effort.add(4);
    }
}

void Circuit::load(const Order& order) {
    order_ = order;
    forward_ = true;
    for (int place = 0; place < kit_.size; ++place) {
        cities_[order[place]].place = place;
        note_sides(order[place], order[kit_.before(place)], order[kit_.after(place)]);
    }
    kit_.effort.add(kit_.size);
}

void Circuit::store(Order& order) const {
    const int place = cities_[order.front()].place;
    if (forward_) {
        std::rotate_copy(order_.begin(), order_.begin() + place, order_.end(), order.begin());
    } else {
        std::rotate_copy(order_.rbegin(), order_.rend() - place - 1, order_.rend(), order.begin());
    }
}

void Circuit::reverse(int first, int last) {
    const std::array ends{previous(first), first, last, next(last)};
    int count = steps(first, last) + 1;
    // Reversing the rest and turning round gives the same tour.
    const bool turns = 2 * count > kit_.size;
    int low = cities_[turns ? ends[3] : first].place;
    int high = cities_[turns ? ends[0] : last].place;
    if (!forward_) {
        std::swap(low, high);
    }
    if (turns) {
        count = kit_.size - count;
        forward_ = !forward_;
    }
    for (int left = count / 2; left > 0; --left) {
        std::swap(order_[low], order_[high]);
        cities_[order_[low]].place = low;
        cities_[order_[high]].place = high;
        low = kit_.after(low);
        high = kit_.before(high);
    }
    for (const int city : ends) {
        note_sides(city, previous(city), next(city));
    }
    kit_.effort.add(count / 2);
}

void Circuit::survey(int city) {
    City& known = cities_[city];
    const auto [one, other] = known.sides;
    double best_with_one = -jm::infinity;
    double best_with_other = -jm::infinity;
    for (const Vicinity::Near& near : kit_.vicinity.candidates(city)) {
        double gain = -jm::infinity;
        for (const int third : cities_[near.city].sides) {
            if (third != city) {
                gain = std::max(gain, leg(near.city, third) - kit_.distance(city, third));
            }
        }
        if (near.city != one) {
            best_with_one = std::max(best_with_one, gain - kit_.distance(one, near.city));
        }
        if (near.city != other) {
            best_with_other = std::max(best_with_other, gain - kit_.distance(other, near.city));
        }
    }
    known.prospects = {std::max(best_with_one + known.legs[0], 0.0),
                       std::max(best_with_other + known.legs[1], 0.0)};
    known.stale = false;
    kit_.effort.add(50);
}

}  // namespace tour::classic
