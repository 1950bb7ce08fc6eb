// Fits one network by mini-batch gradient descent, with early stopping.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "apprentice/paper/training/dataset.hpp"
#include "neural/perceptron.hpp"

namespace apprentice::paper {

// The paper's settings, and ours for mini-batches.
namespace recipe {
inline constexpr std::size_t hidden_nodes = 24;
inline constexpr double first_weights = 0.05;  // Their largest size.
inline constexpr double rate = 0.07;
inline constexpr double momentum = 0.9;
inline constexpr std::size_t batch = 256;
}  // namespace recipe

struct FitRequest {
    std::optional<neural::Perceptron> start;
    std::uint64_t seed = 1;
    std::size_t max_epochs = 500;
    // Receives the least held-out error so far, several times a second. Returns whether to go on.
    std::function<bool(double error)> watch = [](double) { return true; };
};

struct Fit {
    neural::Perceptron network;  // The one with the least held-out error.
    double epochs = 0;
    bool cut_short = false;  // By `watch`.
};

// The data needs two rows at least. Its last tenth is held out.
Fit fit(Dataset data, const FitRequest& request);

}  // namespace apprentice::paper
