// SIMD over four arms, in operations that round alike on every processor.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace apprentice::transfer {

inline constexpr std::size_t lane_count = 4;
using Lanes = float __attribute__((vector_size(lane_count * sizeof(float))));
using WholeLanes = std::int32_t __attribute__((vector_size(sizeof(Lanes))));

inline Lanes at_least(Lanes x, float bound) { return x > bound ? x : bound; }
inline Lanes at_most(Lanes x, float bound) { return x < bound ? x : bound; }

// A float's bits are its binary logarithm, to within 0.09. These two are each other's inverse.
inline Lanes rough_log2(Lanes x) {
    return __builtin_convertvector(std::bit_cast<WholeLanes>(x), Lanes) * 0x1p-23F - 127;
}

inline Lanes rough_exp2(Lanes x) {
    const Lanes bits = (at_most(at_least(x, -100), 100) + 127) * 0x1p23F;
    return std::bit_cast<Lanes>(__builtin_convertvector(bits, WholeLanes));
}

}  // namespace apprentice::transfer
