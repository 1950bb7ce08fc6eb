// A single-point selection hyper-heuristic: heuristic selection, then move acceptance.
#pragma once

#include <variant>

#include "strategy/acceptance.hpp"
#include "strategy/heuristic_pool.hpp"
#include "strategy/options.hpp"
#include "strategy/selection.hpp"

namespace strategy {

struct SinglePointOptions {
    HeuristicPool pool;
    Strength strength;
    std::variant<SelectionRule, Shares> selection;
    AcceptanceRule acceptance;
    AcceptanceOptions acceptance_options;
};

// Searches until the budget is spent.
void run_search(jm::Search& search, const SinglePointOptions& options);

}  // namespace strategy
