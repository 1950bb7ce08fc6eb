#include "apprentice/transfer/training/tuner.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {
namespace {

// A weight that matters to no outcome wanders about this many nudges in a whole training.
constexpr double drift = 1.4;
// In the mean, the weights after a duel count by its number, to the power of one less than this.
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
Readout nudges() {
    Readout sizes;
    sizes.traits.fill(0.2F);
    for (const std::size_t mark :
         {trait::opens_with_ruin, trait::opens_with_local_search, trait::has_follower,
          trait::follows_with_ruin, trait::follows_with_descent}) {
        sizes.traits[mark] = 0.7F;
    }
    sizes.sharpness.fill(0.25F);
    sizes.standings.fill(0.25F);
    sizes.standings[standing::progress] = 0.4F;
    sizes.standings[standing::early_effort] = 0.4F;
    sizes.standings[standing::acceptance] = 0.08F;
    sizes.trust = {0.2F, 0.06F};
    sizes.habits = {0.5F, 0.15F, 0.8F, 0.04F};
    return sizes;
}

}  // namespace

Tuner::Tuner(const Readout& start, std::size_t planned_duels, std::uint64_t seed)
    : weights_(flattened(start)),
      mean_(weights_),
      rate_(drift / std::sqrt(planned_duels + 1)),
      random_(seed) {}

Readout Tuner::round(std::size_t duels, const Duel& duel) {
    const std::vector<float> sizes = flattened(nudges());
    for (std::size_t played = 0; played < duels; ++played) {
        std::vector<float> nudged = weights_;
        std::vector<float> mirrored = weights_;
        for (std::size_t index = 0; index < weights_.size(); ++index) {
            const float nudge = random_.chance(0.5) ? sizes[index] : -sizes[index];
            nudged[index] += nudge;
            mirrored[index] -= nudge;
        }
        const auto step =
            static_cast<float>(rate_ * duel(readout_of(nudged), readout_of(mirrored)));
        const float say = recency / (recency + static_cast<float>(played_++));
        for (std::size_t index = 0; index < weights_.size(); ++index) {
            weights_[index] += step * (nudged[index] - weights_[index]);
            mean_[index] = std::lerp(mean_[index], weights_[index], say);
        }
    }
    return readout_of(mean_);
}

}  // namespace apprentice::transfer
