// The arithmetic of the cpu back end in bfloat16. Sums are kept in 32 bits.
#pragma once

#include "cnh/cpu/kernels.hpp"

namespace cnh::cpu {

// Holds a bfloat16, or a logit gap.
using Half = std::uint16_t;
using Halves = hwy::AlignedVector<Half>;

// Rows of halves are padded to this, which is a tile's depth.
constexpr std::size_t padded_halves(std::size_t count) { return (count + 31) / 32 * 32; }

// Whether the processor multiplies these faster than floats.
bool has_bfloat16();

// Like Packed, but each column has two successive entries side by side, and the depth is padded.
struct PackedHalves {
    void pack(const float* source, std::size_t true_depth, std::size_t depth_stride,
              std::size_t columns, std::size_t column_stride, float factor = 1);

    const Half* panel(std::size_t index) const { return &values[index * depth * Packed::panel]; }

    std::size_t depth = 0;
    std::size_t panels = 0;
    Halves values;
};

void multiply(Rows<const Half> left, std::size_t rows, const PackedHalves& right, const float* bias,
              Rows<float> product);

void narrow(const float* values, std::size_t count, Half* halves);

// Multiplies each head's part of a row by shares[head][row], and narrows it.
void narrow_heads(const float* values, Rows<const float> shares, std::size_t rows, Half* halves);

// A logit gap is (row maximum - score) * 128 / ln 2, as a 16-bit integer. The bits of a bfloat16
// count in nearly the same steps, so that a softmax takes integer sums and no exponentials. The
// narrowed `closed` is a gap that gives a weight of zero.

// Those of scores + slope * bias, which overwrites `scores`.
void to_logit_gaps(float* scores, const float* bias, float slope, std::size_t count,
                   Half* logit_gaps);

// One partial solution's logit gaps: by_current + factor * by_context + mask. The first two have a
// row for each head.
struct LogitGaps {
    const Half* by_current;
    const Half* by_context;
    float factor;  // From 0 to 1.
    const Half* mask;
};

// Writes each partial solution's attention weights for that head, and one over their sum. `shares`
// needs room for 16 times padded(partials) numbers.
void weigh(std::span<const LogitGaps> partials, std::size_t head, Rows<Half> weights,
           float* shares);

}  // namespace cnh::cpu
