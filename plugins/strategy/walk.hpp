// One current solution, a rule that selects heuristics and a rule that accepts their results.
#pragma once

#include <variant>

#include "strategy/acceptance.hpp"
#include "strategy/options.hpp"
#include "strategy/repertoire.hpp"
#include "strategy/selection.hpp"

namespace strategy {

struct WalkOptions {
    Repertoire repertoire;
    Strength strength;
    std::variant<SelectionRule, Shares> selection;
    AcceptanceRule acceptance;
    AcceptanceOptions acceptance_options;
};

// Searches until the budget is spent.
void walk(jm::Search& search, const WalkOptions& options);

}  // namespace strategy
