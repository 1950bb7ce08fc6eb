#pragma once

#include <optional>

#include "strategy/options.hpp"
#include "strategy/repertoire.hpp"

namespace adaphh {

struct Options {
    strategy::Repertoire repertoire;
    std::optional<strategy::Strength> fixed_strength;
};

// The labels of recorded calls.
enum Stage : std::uint16_t { single_call, relay_opener, relay_second };

// Searches until the budget is spent.
void walk(jm::Search& search, const Options& options);

}  // namespace adaphh
