#include "tours/classic/mutations.hpp"

#include <algorithm>

namespace tour::classic {
namespace {

double legs(const Scratch& scratch, const Order& order, int position) {
    return scratch.distance(order[scratch.before(position)], order[position]) +
           scratch.distance(order[position], order[scratch.after(position)]);
}

double detour(const Scratch& scratch, const Order& order, int position) {
    return legs(scratch, order, position) -
           scratch.distance(order[scratch.before(position)], order[scratch.after(position)]);
}

}  // namespace

double move_city(Scratch& scratch, Order& order) {
    const auto drawn = scratch.draw_positions(2);
    const double saved = detour(scratch, order, drawn[0]);
    const auto from = order.begin() + drawn[0];
    const auto to = order.begin() + drawn[1];
    const int city = *from;
    if (from < to) {
        std::copy(from + 1, to + 1, from);
    } else {
        std::copy_backward(to, from, from + 1);
    }
    *to = city;
    return detour(scratch, order, drawn[1]) - saved;
}

// An edge between the two counts twice, both before and after.
double swap_cities(Scratch& scratch, Order& order) {
    const int one = scratch.random.below(scratch.size);
    const int other = scratch.random.below(scratch.size);
    const double removed = legs(scratch, order, one) + legs(scratch, order, other);
    std::swap(order[one], order[other]);
    return legs(scratch, order, one) + legs(scratch, order, other) - removed;
}

double reverse_stretches(Scratch& scratch, Order& order, double intensity) {
    double added = 0;
    for (int left = std::min(4, 1 + static_cast<int>(4 * intensity)); left > 0; --left) {
        const auto drawn = scratch.draw_positions(2);
        // A stretch that wraps round the end gives the same tour as the rest does.
        const int first = drawn[0] < drawn[1] ? drawn[0] : drawn[1] + 1;
        const int last = drawn[0] < drawn[1] ? drawn[1] : drawn[0] - 1;
        const auto ends = [&] {
            return scratch.distance(order[scratch.before(first)], order[first]) +
                   scratch.distance(order[last], order[scratch.after(last)]);
        };
        added -= ends();
        std::reverse(order.begin() + first, order.begin() + last + 1);
        added += ends();
    }
    return added;
}

void shuffle_all(Scratch& scratch, Order& order) {
    jm::Random random = scratch.random;
    random.shuffle(order);
    scratch.random = random;
    scratch.work_counter.add(scratch.size);
}

void shuffle_some(Scratch& scratch, Order& order, double intensity) {
    const auto positions =
        scratch.draw_positions(2 + static_cast<int>(intensity * (scratch.size - 2)));
    jm::Random random = scratch.random;
    for (std::size_t left = positions.size(); left > 1; --left) {
        std::swap(order[positions[left - 1]], order[positions[random.below(left)]]);
    }
    scratch.random = random;
    scratch.work_counter.add(positions.size());
}

}  // namespace tour::classic
