#pragma once

#include "strategy/iterated.hpp"

namespace fsils {

struct Options {
    strategy::Roles roles;
    double temperature;
    bool restarts;
};

void walk(jm::Search& search, const Options& options);

}  // namespace fsils
