// The published experts state their constants for runs of 600 seconds. Counting time as though
// every budget were that long keeps their proportions in a short run and under a step budget.
#pragma once

#include "journeyman/search.hpp"

namespace strategy {

inline constexpr double nominal_budget = 600;

// Nominal seconds per unit of the search's clock. Under a step budget it is an estimate, which is
// zero before the first step.
inline double nominal_rate(const jm::Search& search) { return nominal_budget / search.budget(); }

// Nominal seconds since the search's clock showed `moment`.
inline double nominal_since(const jm::Search& search, double moment) {
    return (search.elapsed() - moment) * nominal_rate(search);
}

}  // namespace strategy
