#pragma once

#include "cnh/torch/backend.hpp"
#include "cnh/training/sample.hpp"

namespace cnh::cuda {

// Why the kernel cannot run here, if it cannot.
std::optional<std::string> obstacle();

// LibTorch encodes many requests at once, and one kernel then makes all their rollouts. With
// Device::cpu the kernel's code runs on the processor, which is slow and serves to test it. Throws
// jm::BadInput for an obstacle.
//
// `trace` receives [B, S, T, N] scores of each batch, with NaN where a node was no candidate.
Backend backend(const Model& model, Device device, std::vector<float>* trace = nullptr);
// For a network on whose device the kernel runs.
Backend backend(std::shared_ptr<const torch::Reference> network,
                std::vector<float>* trace = nullptr);

// As Trainer::accumulate_gradients, for samples of one size. A kernel takes the decoder's part.
double accumulate_gradients(const torch::Reference& network, std::span<const Sample> samples);

}  // namespace cnh::cuda
