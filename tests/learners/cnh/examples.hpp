// Small networks for the tests, and plain computations on them.
#pragma once

#include "cnh/cpu/network.hpp"
#include "cnh/training/sample.hpp"

namespace cnh {

inline constexpr Problem two_tours{false, 2};
inline constexpr Problem three_tours{false, 3};
inline constexpr Problem routes{true, 2};

// Between them they have every problem and every switch.
inline constexpr ModelConfig configs[]{
    {two_tours, 2},
    {.problem = routes,
     .layers = 2,
     .conditioning = true,
     .locality = true,
     .shortcut = true,
     .foresight = true},
    {.problem = three_tours, .layers = 1, .attention = Attention::triple, .locality = true},
    {.problem = two_tours, .layers = 1, .conditioning = true, .shortcut = true},
    {routes, 1, Attention::self, false},
    {.problem = two_tours, .layers = 1, .locality = true, .neighbours = 12, .candidates = 5},
    {.problem = routes,
     .layers = 1,
     .locality = true,
     .foresight = true,
     .neighbours = 20,
     .candidates = 6,
     .weighted_norm = true}};

// An untrained network's norms and additions do nothing, and its attention is nearly uniform.
Model lively(const ModelConfig& config);

cpu::Network network_of(const Model& model, bool bfloat16 = false);

// The probability of each next node, worked out from the scores.
std::vector<double> probabilities(cpu::Network& network, const cpu::PartialSolution& partial,
                                  std::size_t nodes);

// Sampled rollouts with mixed weights, on instances of these sizes.
std::vector<Sample> random_samples(const Model& model, std::initializer_list<std::size_t> sizes);

}  // namespace cnh
