#pragma once

#include "cnh/torch/reference.hpp"

namespace cnh::torch {

// What the back ends that encode with LibTorch share: requests go in as tensors, and sequences come
// out of one. S counts the starts, and T is most_steps().
class BatchEngine : public RolloutEngine {
public:
    explicit BatchEngine(std::shared_ptr<const Reference> reference)
        : reference_(std::move(reference)) {}

    std::size_t batch_size(std::size_t nodes) const override;

protected:
    const Reference& reference() const { return *reference_; }

private:
    void build_batch(std::span<const RolloutRequest> requests, std::span<Rollouts> built) override;

    // `sequences` is [B, S, T] in 16 bits. It holds the starts and then zeros, to be overwritten.
    // `uniform_draws` has that shape too, or is undefined. `log_likelihoods` is [B, S] and zero,
    // and gets NaN where the scores overflow.
    virtual void roll(const Batch& batch, const at::Tensor& uniform_draws,
                      const at::Tensor& sequences, const at::Tensor& log_likelihoods) const = 0;

    std::shared_ptr<const Reference> reference_;
};

}  // namespace cnh::torch
