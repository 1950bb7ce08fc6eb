#include "tours/classic/mutations.hpp"

#include <algorithm>

namespace tour::classic {
namespace {

double legs(const Toolkit& kit, const Order& order, int place) {
    return kit.distance(order[kit.before(place)], order[place]) +
           kit.distance(order[place], order[kit.after(place)]);
}

double detour(const Toolkit& kit, const Order& order, int place) {
    return legs(kit, order, place) -
           kit.distance(order[kit.before(place)], order[kit.after(place)]);
}

}  // namespace

double move_city(Toolkit& kit, Order& order) {
    const auto drawn = kit.draw_places(2);
    const double saved = detour(kit, order, drawn[0]);
    const auto from = order.begin() + drawn[0];
    const auto to = order.begin() + drawn[1];
    const int city = *from;
    if (from < to) {
        std::copy(from + 1, to + 1, from);
    } else {
        std::copy_backward(to, from, from + 1);
    }
    *to = city;
    return detour(kit, order, drawn[1]) - saved;
}

// An edge between the two counts twice, both before and after.
double swap_cities(Toolkit& kit, Order& order) {
    const int one = kit.random.below(kit.size);
    const int other = kit.random.below(kit.size);
    const double removed = legs(kit, order, one) + legs(kit, order, other);
    std::swap(order[one], order[other]);
    return legs(kit, order, one) + legs(kit, order, other) - removed;
}

double reverse_stretches(Toolkit& kit, Order& order, double intensity) {
    double added = 0;
    for (int left = std::min(4, 1 + static_cast<int>(4 * intensity)); left > 0; --left) {
        const auto drawn = kit.draw_places(2);
        // A stretch that wraps round the end gives the same tour as the rest does.
        const int first = drawn[0] < drawn[1] ? drawn[0] : drawn[1] + 1;
        const int last = drawn[0] < drawn[1] ? drawn[1] : drawn[0] - 1;
        const auto ends = [&] {
            return kit.distance(order[kit.before(first)], order[first]) +
                   kit.distance(order[last], order[kit.after(last)]);
        };
        added -= ends();
        std::reverse(order.begin() + first, order.begin() + last + 1);
        added += ends();
    }
    return added;
}

void shuffle_all(Toolkit& kit, Order& order) {
    jm::Random random = kit.random;
    random.shuffle(order);
    kit.random = random;
    kit.effort.add(kit.size);
}

void shuffle_some(Toolkit& kit, Order& order, double intensity) {
    const auto places = kit.draw_places(2 + static_cast<int>(intensity * (kit.size - 2)));
    jm::Random random = kit.random;
    for (std::size_t left = places.size(); left > 1; --left) {
        std::swap(order[places[left - 1]], order[places[random.below(left)]]);
    }
    kit.random = random;
    kit.effort.add(places.size());
}

}  // namespace tour::classic
