#pragma once

#include <map>
#include <vector>

#include "cnh/training/sample.hpp"
#include "cnh/training/source.hpp"

namespace cnh {

// Makes the samples of each batch. They depend only on the recipe and the batch's number, and in
// reinforcement learning on the model, so a checkpoint needs no state of the sampler.
class BatchSampler {
public:
    BatchSampler(const Source& source, Recipe recipe, Scalarisation scalarisation)
        : source_(source), recipe_(std::move(recipe)), scalarisation_(scalarisation) {}

    std::vector<Label> labels(std::uint64_t set) const;
    // The weights make the loss a mean over decisions.
    std::vector<Sample> imitation(std::uint64_t number);
    // Sampled rollouts, weighted as the recipe's loss has it. Each instance has a preference of its
    // own, unless all share one, which the network is then not shown.
    std::vector<Sample> reinforcement(std::uint64_t number, const Backend& backend,
                                      const std::optional<Vector>& shared) const;

private:
    const Source& source_;
    Recipe recipe_;
    Scalarisation scalarisation_;
    std::map<std::uint64_t, std::vector<Label>> labelled_;  // The sets of the round under way.
};

}  // namespace cnh
