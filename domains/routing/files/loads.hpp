// Decimal loads as whole numbers, so that 0.1 and 0.2 fit in 0.3.
#pragma once

#include <vector>

#include "routing/problem.hpp"

namespace routing {

// Of all demands together, in the smallest unit. Doubles hold every sum below it exactly.
inline constexpr double max_total_load = 1e15;

struct Loads {
    std::vector<Load> demands;
    // The total demand, where there is no limit or one out of all reach.
    std::vector<Load> capacities;
    double scale = 1;   // A power of ten.
    bool exact = true;  // False if a demand had more decimals than fit.
};

// The demands add up to at most max_total_load.
Loads to_whole_loads(const std::vector<double>& demands, const std::vector<double>& capacities);

}  // namespace routing
