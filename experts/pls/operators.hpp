#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "evolution/preference.hpp"
#include "journeyman/search.hpp"
#include "strategy/operator_selection.hpp"

namespace pls {

// The domain's heuristics by kind, each list in the domain's order.
struct HeuristicGroups {
    explicit HeuristicGroups(const jm::Brief& brief);

    std::vector<std::uint32_t> perturbations;  // Mutations, ruins and crossovers.
    std::vector<std::uint32_t> local_searches;
    std::vector<std::uint32_t> explorations;
};

// A heuristic, or two in sequence.
struct Operator {
    std::uint32_t first = 0;
    std::optional<std::uint32_t> second;
    evolution::Scalarisation scalarisation = evolution::Scalarisation::weighted_sum;
};

// The period counts successes, so shares rest on as much evidence when successes become rare.
inline constexpr strategy::CreditRule credit_rule{.period = 16,
                                                  .counts_failures = false,
                                                  .decay = 0.9,
                                                  .untried_quality = 1,
                                                  .squares_quality = true,
                                                  .least_share = 0.04,
                                                  .rescales_waits = false};

}  // namespace pls
