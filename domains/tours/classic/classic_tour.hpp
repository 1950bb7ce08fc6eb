#pragma once

#include <array>
#include <vector>

#include "tours/classic/scratch.hpp"

namespace tour::classic {

// A tour under local search. For each city it keeps a bound on what a reversal from there can gain.
// Bounds last from call to call, wherever the edges that they rest on do.
class ClassicTour {
public:
    explicit ClassicTour(Scratch& scratch)
        : scratch_(scratch), positions_(scratch.size), cities_(scratch.size) {}

    void load(const Order& order);
    // The order keeps its first city.
    void store(Order& order) const;

    int next(int city) const { return beside(city, forward_); }
    int previous(int city) const { return beside(city, !forward_); }
    // Whether the city lies on the way from `first` to `last`, both included.
    bool between(int first, int city, int last) const {
        return steps(first, city) <= steps(first, last);
    }

    // Reverses the way from `first` to `last`.
    void reverse(int first, int last);

    // The most that can be gained by cutting the city from `side` and a candidate of the city from
    // a third city, to join the candidate to `side` and the third to the city. It is not negative.
    double prospect(int city, int side) {
        City& known = cities_[city];
        if (known.stale) {
            survey(city);
        }
        return known.prospects[side == known.sides[0] ? 0 : 1];
    }

    // The length of the edge to one of the city's neighbours on the tour.
    double leg(int city, int side) const {
        const City& known = cities_[city];
        return known.legs[side == known.sides[0] ? 0 : 1];
    }

private:
    struct City {
        std::array<double, 2> prospects{};
        std::array<double, 2> legs{};
        std::array<int, 2> sides{-1, -1};  // Its neighbours on the tour, in either order.
        bool stale = true;
    };

    int beside(int city, bool later) const {
        const int position = positions_[city];
        return order_[later ? scratch_.after(position) : scratch_.before(position)];
    }
    int steps(int from, int to) const {
        const int apart = positions_[to] - positions_[from];
        const int ahead = forward_ ? apart : -apart;
        return ahead < 0 ? ahead + scratch_.size : ahead;
    }
    void note_sides(int city, int one, int other);
    void survey(int city);

    Scratch& scratch_;
    Order order_;
    std::vector<int> positions_;  // Apart from `cities_`, so that a reversal stays in the cache.
    bool forward_ = true;         // Whether the tour runs the way of `order_`.
    std::vector<City> cities_;
};

}  // namespace tour::classic
