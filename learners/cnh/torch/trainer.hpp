#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "cnh/rollout_engine.hpp"
#include "cnh/training/recipe.hpp"
#include "cnh/training/sample.hpp"

namespace cnh::torch {

// LibTorch's threads, for all that this thread computes.
void use_threads(int threads);
// From now on, a GPU multiplies matrices with ten bits of each number, which is enough to learn by.
void use_tensor_cores();

class Reference;

// A model that learns. No LibTorch shows here, since it is slow to compile.
class Trainer {
public:
    // `moments` come from an earlier student, or are empty.
    Trainer(const Model& model, const neural::Tensors& moments, Device device);
    Trainer(const Trainer&) = delete;
    Trainer& operator=(const Trainer&) = delete;

    // Adds the gradient of the loss, which it returns: minus the weighted log-probabilities of the
    // sequences, given their first nodes. On a GPU, it takes about so much memory.
    double accumulate_gradients(std::span<const Sample> samples, std::size_t gigabytes = 1);
    // Follows the gradient, and clears it. `count` numbers the updates from 1.
    void update(Optimiser optimiser, double rate, std::uint64_t count);
    void reset_moments();

    // The score of every node at each decision of the lesson, sequence after sequence.
    std::vector<float> scores(const Sample& sample) const;
    // It follows later updates.
    std::shared_ptr<const Reference> network() const;
    Model model() const;
    neural::Tensors moments() const;
    neural::Tensors gradients() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace cnh::torch
