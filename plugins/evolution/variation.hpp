#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "evolution/preference.hpp"
#include "journeyman/random.hpp"
#include "journeyman/solver.hpp"

namespace evolution {

// The variation operators and their rates. Heuristics are drawn uniformly within a kind.
struct VariationOptions {
    // Appends the parameters that the constructor reads, given the defaults of two.
    static jm::Parameters parameters(jm::Parameters own, const char* mutation,
                                     const char* local_search);
    // Refuses a domain that lacks the heuristics which the settings call for.
    explicit VariationOptions(const jm::SolverRequest& request);

    std::vector<std::uint32_t> crossovers;
    std::vector<std::uint32_t> mutations;  // Ruin and recreate, where a domain has no mutation.
    std::vector<std::uint32_t> local_searches;
    double crossover_rate;
    double mutation_rate;
    double local_search_rate;
    double intensity;
    double depth;
};

// Makes one search's initial population and offspring.
class Variation {
public:
    Variation(jm::Search& search, const VariationOptions& options);

    std::size_t objectives() const { return objectives_; }
    jm::Random& random() { return random_; }
    Scales& scales() { return scales_; }

    // Constructs an individual for each weight vector in slots 0, 1, ..., and fits the scales. The
    // vectors start with the corners. It makes fewer if the budget ends, and then halts.
    void populate(std::span<const Vector> weights, Population& population);

    // Crossover, mutation and local search, each at its rate, as one move for the caller to accept.
    // A child that was not crossed is always mutated. The slot is neither parent's.
    Individual make_offspring(jm::Slot first, jm::Slot second, jm::Slot child,
                              const Preference& preference);

private:
    jm::Outcome apply(const std::vector<std::uint32_t>& heuristics, jm::Slot from, jm::Slot to,
                      jm::Slot mate, const jm_preference& preference);

    jm::Search& search_;
    const VariationOptions& options_;
    std::size_t objectives_;
    jm::Random random_;
    Scales scales_;
};

// Two different numbers below `count`, unless that is one.
std::pair<std::size_t, std::size_t> draw_pair(std::size_t count, jm::Random& random);

}  // namespace evolution
