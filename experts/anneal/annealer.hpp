#pragma once

#include <optional>

#include "anneal/slots.hpp"

namespace anneal {

// What is not set follows from the budget.
struct Options {
    std::optional<double> hot;
    std::optional<double> cycles;
};

inline constexpr const char* features =
    JM_FEATURE_COST_SCALE "|" JM_FEATURE_DISTANCE "|" JM_FEATURE_PARTS;

// Throws jm::BadInput if the domain cannot be annealed.
void check(const jm::Brief& brief);
// Starts from the solution in `current_slot`.
void run(jm::Search& search, const Options& options);

}  // namespace anneal
