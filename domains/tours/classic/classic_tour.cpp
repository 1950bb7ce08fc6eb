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
        positions_[order[position]] = position;
        note_sides(order[position], order[scratch_.before(position)],
                   order[scratch_.after(position)]);
    }
    scratch_.work_counter.add(scratch_.size);
}

void ClassicTour::store(Order& order) const {
    const int position = positions_[order.front()];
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
    int low = positions_[turns ? ends[3] : first];
    int high = positions_[turns ? ends[0] : last];
    if (!forward_) {
        std::swap(low, high);
    }
    if (turns) {
        count = scratch_.size - count;
        forward_ = !forward_;
    }
    int* const order = order_.data();
    int* const positions = positions_.data();
    for (int left = count / 2; left > 0;) {
        // As far as neither end wraps around.
        const int run = std::min({left, scratch_.size - low, high + 1});
        for (const int end = low + run; low < end; ++low, --high) {
            const int rising = order[low];
            const int falling = order[high];
            order[low] = falling;
            order[high] = rising;
            positions[falling] = low;
            positions[rising] = high;
        }
        left -= run;
        low = scratch_.after(low - 1);
        high = scratch_.before(high + 1);
    }
    for (const int city : ends) {
        note_sides(city, previous(city), next(city));
    }
    scratch_.work_counter.add(count / 2);
}

[[gnu::flatten]] void ClassicTour::survey(int city) {
    City& known = cities_[city];
    const auto [one, other] = known.sides;
    // Less than these would leave no prospect.
    double best_with_one = -known.legs[0];
    double best_with_other = -known.legs[1];
    for (const NeighbourLists::Near& near : scratch_.neighbour_lists.candidates(city)) {
        double gain = -jm::infinity;
        for (const int third : cities_[near.city].sides) {
            if (third != city) {
                gain = std::max(gain, leg(near.city, third) - scratch_.distance(city, third));
            }
        }
        if (near.city != one && gain > best_with_one) {
            best_with_one = std::max(best_with_one, gain - scratch_.distance(one, near.city));
        }
        if (near.city != other && gain > best_with_other) {
            best_with_other = std::max(best_with_other, gain - scratch_.distance(other, near.city));
        }
    }
    known.prospects = {best_with_one + known.legs[0], best_with_other + known.legs[1]};
    known.stale = false;
    scratch_.work_counter.add(50);
}

}  // namespace tour::classic
