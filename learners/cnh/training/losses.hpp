// The losses of reinforcement learning. Each has the gradient of a weighted negative log-likelihood
// of one instance's rollouts, and these functions give the weights.
#pragma once

#include <vector>

#include "cnh/rollout_engine.hpp"

namespace cnh {

// REINFORCE with the shared baseline, the instance's mean cost. `scaled` divides the advantages by
// their standard deviation, so that all instances weigh equally.
std::vector<float> reinforce_weights(const std::vector<Score>& scores, bool scaled);

// POCCO's loss (Fan et al. 2025): the mean, over the pairs in which rollout i costs less than j, of
// -log sigmoid(pairwise_sharpness (s_i - s_j)), where s is the mean log-probability of a step.
inline constexpr double pairwise_sharpness = 3.5;
std::vector<float> pairwise_weights(const std::vector<Score>& scores, const Rollouts& rollouts);

}  // namespace cnh
