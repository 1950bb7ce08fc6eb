// What the kernels read and write. All arrays are dense and on the device. B counts requests, N
// nodes, S starts and T steps.
#pragma once

#include <cstdint>

namespace cnh::cuda {

// The decoder's query is a sum, so its attention scores are sums of rows that are computed
// beforehand. A row of `width` is [4, heads, 4], so that lane l reads four channels of head l % 8.
struct Tables {
    float* by_current;          // [B, N, N, heads]
    float* by_context;          // The same by first node, or [B, 1, N, heads] for a capacity of 1.
    float* values;              // [B, N, width]
    float* pointer_keys;        // [B, N, width], with the last projection and the divisor in them.
    float* pointer_bias;        // [B, N, N]
    float* look_ahead_weights;  // [B, N, 2 look_ahead_count]. Null without look-ahead.
};

struct KernelArguments {
    int requests;
    int nodes;
    int starts;
    int steps;
    int candidates;  // The most, but at the depot.

    Tables tables;
    const std::int16_t* order;  // [B, N, N]. Null for the nodes' own.
    const double* demands;      // [B, N]. Null for a tour.
    const float* distances;     // [B, N, N]. Null for a tour.

    std::int16_t*
        sequences;           // [B, S, T]. Decoding finds the starts and then zeros, and overwrites.
    float* log_likelihoods;  // [B, S]. Added to; NaN where the scores overflow.

    // For decoding.
    const float* uniform_draws;  // [B, S, T]. Null for greedy decoding.
    float* trace;                // [B, S, T, N]. Unless null, receives the candidates' scores.

    // For teacher forcing, which adds up the gradient of the weighted negative log-likelihood.
    const float* weights;  // [B, S]. Null for decoding.
    Tables gradients;
    int parts;  // So many warps share the steps of a sequence. It is 1 for decoding.
};

// Null if the kernels suit the GPU and its driver, and otherwise the reason.
const char* launch_obstacle();

// Queues the work on LibTorch's stream, with the arrays on the GPU.
void launch(const KernelArguments& arguments);

// The same on the processor, one lane after another.
void emulate(const KernelArguments& arguments);

}  // namespace cnh::cuda
