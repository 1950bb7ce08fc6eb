#pragma once

#include "strategy/iterated_local_search.hpp"

namespace tsils {

struct Options {
    strategy::HeuristicGroups groups;
    double temperature;
    std::size_t window;
};

void run_search(jm::Search& search, const Options& options);

}  // namespace tsils
