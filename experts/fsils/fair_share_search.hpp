#pragma once

#include "strategy/iterated_local_search.hpp"

namespace fsils {

struct Options {
    strategy::HeuristicGroups groups;
    double temperature;
    bool restarts;
};

void run_search(jm::Search& search, const Options& options);

}  // namespace fsils
