// The arithmetic of the sparse decoder. Its rows are interleaved: channel c of head h stands at
// c * heads + h. One vector then serves all heads for one node, so that closed nodes can be
// skipped.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "cnh/model.hpp"

namespace cnh::cpu {

// table[query][key][head] is the product of those two rows within that head.
void tabulate(const float* queries, std::size_t query_count, const float* keys,
              std::size_t key_count, float* table);

// One partial solution's choice. Its attention scores are by_current + factor * by_context, rows of
// such tables.
struct DecoderStep {
    std::span<const std::int32_t> open;
    const float* by_current;
    const float* by_context;
    float factor;
    const float* bias;      // Added to each node's score.
    float* scratch;         // Aligned, with room for scratch_size().
    float* scores;          // By node. Only those of open nodes are written.
    std::size_t taken = 0;  // Of the open nodes, in the pass under way.
};

constexpr std::size_t scratch_size(std::size_t open) { return width + (open / 2 + 2) * 2 * heads; }

// Attends to the open nodes' values, and multiplies the result with their pointer keys.
void point(std::span<DecoderStep> choices, std::size_t nodes, const float* values,
           const float* pointer_keys);

}  // namespace cnh::cpu
