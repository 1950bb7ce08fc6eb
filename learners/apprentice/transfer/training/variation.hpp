// Makes more tasks of one domain, by changing what a search sees of it.
#pragma once

#include <cstdint>
#include <vector>

#include "apprentice/transfer/network.hpp"
#include "journeyman/abi/solver.h"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

struct ShownHeuristic {
    std::uint32_t number = 0;  // In the domain.
    int idle_calls = 0;        // Made and undone before each call, which slows it.
    bool useless = false;      // Each call is undone.
};

struct Variation {
    std::vector<ShownHeuristic> heuristics;
    bool hides_distance = false;
    bool hides_cost_scale = false;
};

// Drops, doubles, slows or spoils some heuristics, and hides some features. A seed of 0 changes
// nothing.
Variation draw_variation(const jm_brief& brief, std::uint64_t seed);

struct Result {
    // Of the best solution.
    double violation = jm::infinity;
    double objective = jm::infinity;
    bool constrained = false;  // Any solution was infeasible.
    FeatureMoments moments{};
};

Result search_varied(const Weights& weights, const jm_search& search, const Variation& variation);

}  // namespace apprentice::transfer
