#pragma once

#include "strategy/iterated.hpp"

namespace tsils {

struct Options {
    strategy::Roles roles;
    double temperature;
    std::size_t window;
};

void walk(jm::Search& search, const Options& options);

}  // namespace tsils
