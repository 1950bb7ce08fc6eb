#pragma once

#include <algorithm>
#include <string_view>

#include "journeyman/domain_types.hpp"

namespace subsets {

// The result of a declared heuristic, at this intensity and depth.
template <class Heuristics, class Solution>
Solution after(Heuristics& heuristics, std::string_view name, double strength, Solution solution,
               const Solution& mate = {}) {
    static const auto declared = Heuristics::heuristics();
    const jm_move asked{sizeof asked, 0,       strength, strength, jm::infinity,
                        jm::infinity, nullptr, nullptr};
    jm_value value{};
    jm::Move move(asked, value);
    declared.at(std::ranges::find(declared, name, &jm::Heuristic::name) - declared.begin())
        .apply(heuristics, move, solution, &mate);
    return solution;
}

// The kinds of the heuristics in their order, a letter each.
template <class Heuristics>
std::string kinds_of() {
    std::string letters;
    for (const jm::Heuristic& heuristic : Heuristics::heuristics()) {
        letters += "MRLX"[heuristic.kind];
    }
    return letters;
}

}  // namespace subsets
