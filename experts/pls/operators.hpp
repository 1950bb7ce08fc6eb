#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "evolution/preference.hpp"
#include "journeyman/search.hpp"
#include "rota.hpp"

namespace pls {

// The domain's heuristics by what they are for, each list in the domain's order.
struct HeuristicGroups {
    explicit HeuristicGroups(const jm::Brief& brief);

    std::vector<std::uint32_t> perturbations;  // Mutations, ruins and crossovers.
    std::vector<std::uint32_t> local_searches;
    std::vector<std::uint32_t> explorations;
};

// A heuristic, and perhaps another to follow it.
struct Operator {
    std::uint32_t first = 0;
    std::optional<std::uint32_t> second;
    evolution::Scalarisation scalarisation = evolution::Scalarisation::weighted_sum;
};

// Recipes, with a rota that chooses among them.
class OperatorPool {
public:
    void add(const Operator& chosen) {
        operators_.push_back(chosen);
        selection_.add();
    }
    // There must be one.
    const Operator& choose() {
        return operators_[*selection_.choose([](std::size_t) { return true; })];
    }
    void credit(double gain, double time) { selection_.credit(gain, time); }

private:
    std::vector<Operator> operators_;
    Rota selection_;
};

}  // namespace pls
