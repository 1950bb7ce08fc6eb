// The decoder's query is a sum, so its attention scores are sums of rows that are computed once for
// each node. With the last projection moved over to the keys, a step projects nothing.
#pragma once

#include <span>
#include <vector>

#include "cnh/cpu/bfloat.hpp"
#include "cnh/cpu/distance_bias.hpp"
#include "cnh/cpu/partial_solution.hpp"
#include "cnh/cpu/sparse.hpp"

namespace cnh::cpu {

// What a decoder works from: a row for each node.
struct Encoding {
    std::size_t nodes = 0;
    bool capacitated = false;
    const DistanceBias* distance_bias = nullptr;
    Floats keys, values, pointer_keys;
    Floats from_current;
    Floats from_context;  // The first node's part of a query, or one row for the free capacity.
    Floats pointer_bias;  // Padded rows: what the current node alone adds to each score.

    const float* bias_of(const PartialSolution& partial) const {
        return &pointer_bias[partial.current() * padded(nodes)];
    }
    std::size_t contexts() const { return capacitated ? 1 : nodes; }
    std::size_t context_of(const PartialSolution& partial) const {
        return capacitated ? 0 : partial.first();
    }
};

// In floats, on interleaved rows. Each partial solution skips the nodes that are closed to it.
class SparseDecoder {
public:
    void prepare(const Encoding& encoding);
    void score(const Encoding& encoding, std::span<const PartialSolution* const> partials,
               float* scores);

private:
    Floats by_current_, by_context_, scratch_;
    std::vector<DecoderStep> choices_;
};

// In bfloat16, where products over all nodes and partial solutions cost less than skipping saves.
class DenseDecoder {
public:
    void prepare(const Encoding& encoding);
    void score(const Encoding& encoding, std::span<const PartialSolution* const> partials,
               float* scores);

private:
    Packed head_keys_;
    std::array<PackedHalves, heads> values_;
    PackedHalves pointer_keys_;
    Halves by_current_, by_context_, masks_, weights_, narrow_glimpses_;
    Floats scores_, padding_, shares_, glimpses_;
    std::vector<LogitGaps> logit_gaps_;
};

}  // namespace cnh::cpu
