// The arithmetic of the cpu back end in bfloat16. Sums are kept in 32 bits.
#pragma once

#include "cnh/cpu/kernels.hpp"

namespace cnh::cpu {

// Holds a bfloat16.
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

}  // namespace cnh::cpu
