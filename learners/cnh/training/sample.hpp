#pragma once

#include <vector>

#include "cnh/task.hpp"

namespace cnh {

// Sequences with the weights of their log-likelihoods in the loss: positive for imitation
// (cross-entropy), and those of losses.hpp for reinforcement learning.
struct Sample {
    Task task;
    Vector preference{};
    std::vector<Sequence> sequences;
    std::vector<float> weights;
};

}  // namespace cnh
