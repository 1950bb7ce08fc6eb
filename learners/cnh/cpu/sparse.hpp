// Attention to a list of nodes. Its rows are interleaved: channel c of head h stands at
// c * heads + h, so that one vector serves all heads for one node.
#pragma once

#include "cnh/cpu/kernels.hpp"
#include "cnh/model.hpp"

namespace cnh::cpu {

// The plain channel that stands at a place of an interleaved row.
constexpr std::size_t channel_at(std::size_t place) {
    return place % heads * head_width + place / heads;
}

// An aligned scratch of this size serves a list of so many nodes.
constexpr std::size_t scratch_size(std::size_t nodes) { return width + (nodes + 4) * 2 * heads; }

// table[key][head] is the product of the query and that key within that head, plus the head's slope
// times bias[key], unless `bias` is null.
void tabulate(const float* query, const float* keys, std::size_t key_count, const float* bias,
              float* table);

// Attends to the nodes' values, with scores as tabulate() has them. The result is the first row of
// the scratch.
void attend_to(Nodes nodes, const float* query, const float* keys, const float* bias,
               const float* values, float* scratch);

// One choice of the decoder. Its attention scores are by_current + factor * by_context, two tables
// of tabulate().
struct DecoderStep {
    Nodes candidates;
    const float* by_current;
    const float* by_context;
    float factor;
    const float* values;
    const float* pointer_keys;
    const float* bias;  // Added to each node's score.
};

// Attends to the candidates' values, and multiplies the result with their pointer keys.
void point(const DecoderStep& step, float* scratch, float* scores);

}  // namespace cnh::cpu
