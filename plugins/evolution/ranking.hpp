// The ranking of NSGA-II (Deb, Pratap, Agarwal and Meyarivan 2002).
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "evolution/individual.hpp"

namespace evolution {

// Constrained domination: less violation wins, and the objectives decide between feasible ones.
bool dominates(const Individual& a, const Individual& b, std::size_t objectives);

// The non-dominated individuals, then those that only they dominate, and so on.
std::vector<Population> sort_into_fronts(Population population, std::size_t objectives);

// For each member, the sides of the box between its neighbours, as shares of the front's ranges.
// It is infinite at the ends.
std::vector<double> crowding_distances(std::span<const Individual> front, std::size_t objectives);

// NSGA-II's selection.
class Crowding {
public:
    explicit Crowding(std::size_t objectives) : objectives_(objectives) {}

    // Puts the `count` survivors first: whole fronts, then the least crowded of the next.
    void select(Population& population, std::size_t count);
    // The crowded comparison of two survivors, by position.
    bool better(std::size_t a, std::size_t b) const {
        return crowded_ranks_[a] < crowded_ranks_[b];
    }

private:
    std::size_t objectives_;
    std::vector<std::pair<std::size_t, double>> crowded_ranks_;  // Rank, and minus the distance.
};

}  // namespace evolution
