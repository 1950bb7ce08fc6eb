// Decimal loads as whole numbers, so that 0.1 and 0.2 fit in 0.3.
#pragma once

#include <optional>
#include <vector>

#include "routing/problem.hpp"

namespace routing {

// Of all demands together, in the smallest unit. Doubles hold every sum below it exactly.
inline constexpr double max_total_load = 1e15;

struct Loads {
    std::vector<Load> demands;
    Load capacity = 0;  // The total demand, if there is no limit or one out of all reach.
    double scale = 1;   // A power of ten.
    bool exact = true;  // False if a demand had more decimals than fit.
};

// The demands add up to at most max_total_load.
Loads to_whole_loads(const std::vector<double>& demands, std::optional<double> capacity);

}  // namespace routing
