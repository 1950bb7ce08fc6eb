#include "cnh/cpu/bfloat.hpp"

#include <algorithm>
#include <bit>

#include "cnh/cpu/tiles.hpp"

#define HWY_DISABLED_TARGETS (~(HWY_AVX3_ZEN4 | HWY_AVX3 | HWY_SSE2 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cnh/cpu/bfloat.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cnh::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, Packed::panel> d;
constexpr std::size_t lanes = hn::MaxLanes(d);
constexpr hn::RebindToUnsigned<decltype(d)> words;
constexpr hn::Rebind<Half, decltype(d)> few_halves;
constexpr hn::Repartition<Half, decltype(d)> halves;
constexpr hn::Repartition<hwy::bfloat16_t, decltype(d)> pairs;
using Pack = hn::Vec<decltype(d)>;

template <std::size_t rows>
HWY_INLINE void tile(Rows<const Half> left, const Half* right, std::size_t depth, Pack start,
                     Rows<float> product) {
    Pack sums[rows];
    Pack odd_sums[rows];
    HWY_UNROLL(12)
    for (std::size_t row = 0; row < rows; ++row) {
        sums[row] = start;
        odd_sums[row] = hn::Zero(d);
    }
    for (std::size_t k = 0; k < depth; k += 2) {
        const auto column = hn::BitCast(pairs, hn::Load(halves, right + k * Packed::panel));
        HWY_UNROLL(12)
        for (std::size_t row = 0; row < rows; ++row) {
            std::uint32_t pair = 0;
            hwy::CopyBytes<sizeof pair>(left[row] + k, &pair);
            sums[row] = hn::ReorderWidenMulAccumulate(d, hn::BitCast(pairs, hn::Set(words, pair)),
                                                      column, sums[row], odd_sums[row]);
        }
    }
    HWY_UNROLL(12)
    for (std::size_t row = 0; row < rows; ++row) {
        hn::StoreU(hn::RearrangeToOddPlusEven(sums[row], odd_sums[row]), d, product[row]);
    }
}

void multiply_in_vectors(Rows<const Half> left, std::size_t rows, const PackedHalves& right,
                         const float* bias, Rows<float> product) {
    constexpr std::size_t height = 12;
    for (std::size_t column = 0; column < right.panels * Packed::panel; column += lanes) {
        const Half* values = right.panel(column / Packed::panel) + column % Packed::panel * 2;
        const Pack start = bias != nullptr ? hn::LoadU(d, bias + column) : hn::Zero(d);
        // The last tile overlaps the one before it.
        for (std::size_t next = 0; next < rows && rows >= height; next += height) {
            const std::size_t row = std::min(next, rows - height);
            tile<height>({left[row], left.stride}, values, right.depth, start,
                         {product[row] + column, product.stride});
        }
        for (std::size_t row = 0; row < rows && rows < height; ++row) {
            tile<1>({left[row], left.stride}, values, right.depth, start,
                    {product[row] + column, product.stride});
        }
    }
}

// Ties go away from zero.
HWY_INLINE void store_narrowed(Pack values, Half* target) {
    const auto rounded = hn::Add(hn::BitCast(words, values), hn::Set(words, 0x8000));
    hn::StoreU(hn::TruncateTo(few_halves, hn::ShiftRight<16>(rounded)), few_halves, target);
}

void narrow_all(const float* values, std::size_t count, Half* narrowed) {
    for (std::size_t at = 0; at < count; at += lanes) {
        store_narrowed(hn::LoadU(d, values + at), narrowed + at);
    }
}

}  // namespace
}  // namespace cnh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cnh::cpu {

HWY_EXPORT(multiply_in_vectors);
HWY_EXPORT(narrow_all);

bool has_bfloat16() {
    const std::int64_t beyond_avx2 = hwy::SupportedTargets() & (HWY_AVX2 - 1);
    return (beyond_avx2 != 0 && has_tiles()) || (beyond_avx2 & HWY_AVX3_ZEN4) != 0;
}

void PackedHalves::pack(const float* source, std::size_t true_depth, std::size_t depth_stride,
                        std::size_t columns, std::size_t column_stride, float factor) {
    constexpr std::size_t across = Packed::panel;
    depth = padded_halves(true_depth);
    panels = (columns + across - 1) / across;
    values.assign(panels * depth * across, 0);
    for (std::size_t column = 0; column < columns; ++column) {
        Half* target = &values[column / across * depth * across + column % across * 2];
        for (std::size_t k = 0; k < true_depth; ++k) {
            const float value = source[k * depth_stride + column * column_stride] * factor;
            target[k / 2 * 2 * across + k % 2] =
                (std::bit_cast<std::uint32_t>(value) + 0x8000) >> 16;
        }
    }
}

void multiply(Rows<const Half> left, std::size_t rows, const PackedHalves& right, const float* bias,
              Rows<float> product) {
    if (rows >= tile_rows && has_tiles()) {
        multiply_in_tiles(left, rows, right, bias, product);
    } else {
        HWY_DYNAMIC_DISPATCH(multiply_in_vectors)(left, rows, right, bias, product);
    }
}

void narrow(const float* values, std::size_t count, Half* halves) {
    HWY_DYNAMIC_DISPATCH(narrow_all)(values, count, halves);
}

}  // namespace cnh::cpu
#endif
