#include "apprentice/transfer/training/spsa.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {
namespace {

// The step size is drift / sqrt(duels), so a weight with no effect makes a random walk of about
// this many perturbations in a whole training.
constexpr double drift = 1.4;
// Polynomial-decay averaging: iterate t has a weight that grows as t^(recency - 1).
constexpr float recency = 4;

std::vector<float> flattened(const Readout& readout) {
    std::vector<float> weights;
    Readout::each_part(readout, [&](const char* /*name*/, const auto& part) {
        weights.insert(weights.end(), part.begin(), part.end());
    });
    return weights;
}

Readout readout_of(const std::vector<float>& weights) {
    Readout readout;
    const float* next = weights.data();
    Readout::each_part(readout, [&](const char* /*name*/, auto& part) {
        std::copy_n(next, part.size(), part.begin());
        next += part.size();
    });
    return readout;
}

// Smaller for the weights of inputs that range widely.
Readout perturbation_sizes() {
    Readout sizes;
    sizes.action_features.fill(0.2F);
    for (const std::size_t static_feature :
         {action_feature::opens_with_ruin, action_feature::opens_with_local_search,
          action_feature::has_follower, action_feature::follows_with_ruin,
          action_feature::follows_with_descent}) {
        sizes.action_features[static_feature] = 0.7F;
    }
    sizes.sharpness.fill(0.25F);
    sizes.global_features.fill(0.25F);
    sizes.global_features[global_feature::progress] = 0.4F;
    sizes.global_features[global_feature::early_effort] = 0.4F;
    sizes.global_features[global_feature::acceptance] = 0.08F;
    sizes.mixing_weights = {0.2F, 0.06F};
    sizes.hyperparameters = {0.5F, 0.15F, 0.8F, 0.04F};
    return sizes;
}

}  // namespace

Spsa::Spsa(const Readout& start, std::size_t planned_duels, std::uint64_t seed)
    : weights_(flattened(start)),
      mean_(weights_),
      rate_(drift / std::sqrt(planned_duels + 1)),
      random_(seed) {}

Readout Spsa::round(std::size_t duels, const Duel& duel) {
    const std::vector<float> sizes = flattened(perturbation_sizes());
    for (std::size_t played = 0; played < duels; ++played) {
        std::vector<float> plus = weights_;
        std::vector<float> minus = weights_;
        for (std::size_t index = 0; index < weights_.size(); ++index) {
            const float perturbation = random_.chance(0.5) ? sizes[index] : -sizes[index];
            plus[index] += perturbation;
            minus[index] -= perturbation;
        }
        const auto step = static_cast<float>(rate_ * duel(readout_of(plus), readout_of(minus)));
        const float mean_weight = recency / (recency + static_cast<float>(played_++));
        for (std::size_t index = 0; index < weights_.size(); ++index) {
            weights_[index] += step * (plus[index] - weights_[index]);
            mean_[index] = std::lerp(mean_[index], weights_[index], mean_weight);
        }
    }
    return readout_of(mean_);
}

}  // namespace apprentice::transfer
