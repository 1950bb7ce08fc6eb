#pragma once

#include <optional>

#include "strategy/heuristic_pool.hpp"
#include "strategy/options.hpp"

namespace adaphh {

struct Options {
    strategy::HeuristicPool pool;
    std::optional<strategy::Strength> fixed_strength;
};

// The labels of recorded calls.
enum Stage : std::uint16_t { single_call, relay_first, relay_second };

// Searches until the budget is spent.
void run_search(jm::Search& search, const Options& options);

}  // namespace adaphh
