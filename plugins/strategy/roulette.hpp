#pragma once

#include <numeric>
#include <span>

#include "journeyman/random.hpp"

namespace strategy {

// Roulette-wheel selection: draws an index with probability in proportion to its weight. Some
// weight must be positive.
inline int roulette(std::span<const double> weights, jm::Random& random) {
    const double drawn = random.uniform() * std::accumulate(weights.begin(), weights.end(), 0.0);
    // Counting instead of leaving early spares a mispredicted branch.
    int passed = 0;
    double sum = 0;
    for (const double weight : weights.first(weights.size() - 1)) {
        sum += weight;
        passed += sum <= drawn ? 1 : 0;
    }
    return passed;
}

}  // namespace strategy
