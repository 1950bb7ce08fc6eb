#pragma once

#include <vector>

#include "cnh/task.hpp"

namespace cnh {

// Sequences with the weights of their log-likelihoods in the loss: positive for imitation
// (cross-entropy), and the advantages for REINFORCE.
struct Sample {
    Task task;
    Vector preference{};
    std::vector<Sequence> sequences;
    std::vector<float> weights;
};

}  // namespace cnh
