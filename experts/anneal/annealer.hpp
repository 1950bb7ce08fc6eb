#pragma once

#include <optional>

#include "journeyman/search.hpp"

namespace anneal {

// What is not set follows from the budget.
struct Options {
    std::optional<double> hot;
    std::optional<double> cycles;
};

void run(jm::Search& search, const Options& options);

}  // namespace anneal
