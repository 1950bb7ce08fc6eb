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

class Reference;

// A model with its gradients and optimiser state. It hides LibTorch, which is slow to compile.
class Trainer {
public:
    // `moments` come from a checkpoint, or are empty.
    Trainer(const Model& model, const neural::Tensors& moments, Device device);
    Trainer(const Trainer&) = delete;
    Trainer& operator=(const Trainer&) = delete;

    // Lets a GPU multiply matrices in TF32 and attend in bfloat16, which is enough for training.
    void use_tensor_cores();
    // Has the decoder's gradients computed by the code of the `cuda` back end.
    void use_kernel();

    void load(const neural::Tensors& weights);
    // For PMOCO, before each batch: makes the decoder for the preference that its samples share.
    void set_preference(const Vector& preference);

    // Adds the gradient of the loss, which it returns: the weighted negative log-likelihood of the
    // sequences, given their first nodes. On a GPU, it takes about `gigabytes` of memory.
    double accumulate_gradients(std::span<const Sample> samples, std::size_t gigabytes = 1);
    // Takes an optimiser step, and clears the gradient. `count` numbers the updates from 1.
    void update(Optimiser optimiser, double rate, std::uint64_t count);
    void reset_moments();

    // The score of every node at each decision of the sample, sequence after sequence.
    std::vector<float> scores(const Sample& sample) const;
    // It shares the weights, and so sees later updates.
    std::shared_ptr<const Reference> network() const;
    Model model() const;
    neural::Tensors moments() const;
    neural::Tensors gradients() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace cnh::torch
