#include "cnh/cpu/kernels.hpp"

#include <algorithm>
#include <limits>

#include "cnh/model.hpp"
#include "cnh/vehicle.hpp"

#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cnh/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// After highway.h, once for each target.
#include <hwy/contrib/math/math-inl.h>

#include "cnh/cpu/exponential-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cnh::cpu::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<float, Packed::panel> d;
constexpr std::size_t lanes = hn::MaxLanes(d);
constexpr std::size_t per_panel = Packed::panel / lanes;
using Pack = hn::Vec<decltype(d)>;

// Keeps a tile of the product in registers. Twelve vectors hide the latency of the additions.
template <std::size_t rows, std::size_t panels>
HWY_INLINE void tile(Rows<const float> left, const float* right, std::size_t depth,
                     const float* bias, Rows<float> product) {
    constexpr std::size_t across = panels * per_panel;
    Pack sums[rows][across];
    for (std::size_t v = 0; v < across; ++v) {
        const Pack start = bias != nullptr ? hn::LoadU(d, bias + v * lanes) : hn::Zero(d);
        for (std::size_t row = 0; row < rows; ++row) {
            sums[row][v] = start;
        }
    }
    for (std::size_t k = 0; k < depth; ++k) {
        Pack column[across];
        HWY_UNROLL(4)
        for (std::size_t v = 0; v < across; ++v) {
            column[v] = hn::Load(
                d, right + (v / per_panel * depth + k) * Packed::panel + v % per_panel * lanes);
        }
        HWY_UNROLL(12)
        for (std::size_t row = 0; row < rows; ++row) {
            const Pack factor = hn::Set(d, left[row][k]);
            HWY_UNROLL(4)
            for (std::size_t v = 0; v < across; ++v) {
                sums[row][v] = hn::MulAdd(factor, column[v], sums[row][v]);
            }
        }
    }
    HWY_UNROLL(12)
    for (std::size_t row = 0; row < rows; ++row) {
        HWY_UNROLL(4)
        for (std::size_t v = 0; v < across; ++v) {
            hn::StoreU(sums[row][v], d, product[row] + v * lanes);
        }
    }
}

template <std::size_t panels>
void multiply_panels(Rows<const float> left, std::size_t rows, const Packed& right,
                     std::size_t first, const float* bias, Rows<float> product) {
    constexpr std::size_t height = std::max<std::size_t>(1, 12 / (panels * per_panel));
    const float* values = right.values.data() + first * right.depth * Packed::panel;
    const std::size_t column = first * Packed::panel;
    bias = bias != nullptr ? bias + column : nullptr;
    // The last tile overlaps the one before it.
    for (std::size_t next = 0; next < rows && rows >= height; next += height) {
        const std::size_t row = std::min(next, rows - height);
        tile<height, panels>({left[row], left.stride}, values, right.depth, bias,
                             {product[row] + column, product.stride});
    }
    for (std::size_t row = 0; row < rows && rows < height; ++row) {
        tile<1, panels>({left[row], left.stride}, values, right.depth, bias,
                        {product[row] + column, product.stride});
    }
}

void multiply_all(Rows<const float> left, std::size_t rows, const Packed& right, const float* bias,
                  Rows<float> product) {
    std::size_t panel = 0;
    if constexpr (per_panel == 1) {
        for (; panel + 2 <= right.panels; panel += 2) {
            multiply_panels<2>(left, rows, right, panel, bias, product);
        }
    }
    for (; panel < right.panels; ++panel) {
        multiply_panels<1>(left, rows, right, panel, bias, product);
    }
}

float exponentiate_row(float* weights, const float* bias, std::size_t count, float slope) {
    Pack most = hn::Set(d, std::numeric_limits<float>::lowest());
    for (std::size_t at = 0; at < count; at += lanes) {
        const Pack score =
            hn::MulAdd(hn::Set(d, slope), hn::LoadU(d, bias + at), hn::LoadU(d, weights + at));
        hn::StoreU(score, d, weights + at);
        most = hn::Max(most, score);
    }
    most = hn::MaxOfLanes(d, most);
    Pack sum = hn::Zero(d);
    for (std::size_t at = 0; at < count; at += lanes) {
        const Pack weight = exp_of_negative(hn::Sub(hn::LoadU(d, weights + at), most));
        hn::StoreU(weight, d, weights + at);
        sum = hn::Add(sum, weight);
    }
    return hn::ReduceSum(d, sum);
}

void add_all_distances(const float* x, const float* y, std::size_t points, float weight,
                       Rows<float> table) {
    for (std::size_t from = 0; from < points; ++from) {
        for (std::size_t to = 0; to < table.stride; to += lanes) {
            const Pack across = hn::Sub(hn::LoadU(d, x + to), hn::Set(d, x[from]));
            const Pack up = hn::Sub(hn::LoadU(d, y + to), hn::Set(d, y[from]));
            const Pack distance = hn::Sqrt(hn::MulAdd(across, across, hn::Mul(up, up)));
            float* entry = table[from] + to;
            hn::StoreU(hn::MulAdd(hn::Set(d, weight), distance, hn::LoadU(d, entry)), d, entry);
        }
    }
}

void all_to_bias(float* values, std::size_t count, float unit) {
    for (float* at = values; at != values + count; at += lanes) {
        const Pack ratio = hn::MulAdd(hn::LoadU(d, at), hn::Set(d, 1 / unit), hn::Set(d, 1));
        hn::StoreU(hn::Neg(hn::Log(d, ratio)), d, at);
    }
}

void add_all_multiples(const float* values, float factor, std::size_t count, float* sums) {
    for (std::size_t at = 0; at < count; at += lanes) {
        hn::StoreU(
            hn::MulAdd(hn::Set(d, factor), hn::LoadU(d, values + at), hn::LoadU(d, sums + at)), d,
            sums + at);
    }
}

void add_all_look_ahead(const LookAheadInputs& inputs, std::size_t count, float* scores) {
    const Pack one = hn::Set(d, 1);
    const Pack free_capacity = hn::Set(d, inputs.free_capacity);
    for (std::size_t at = 0; at < count; at += lanes) {
        const Pack excess = hn::Sub(hn::LoadU(d, inputs.detours + at), hn::Set(d, inputs.slack));
        const Pack over = hn::ZeroIfNegative(excess);
        const Pack spare =
            hn::ZeroIfNegative(hn::Sub(free_capacity, hn::LoadU(d, inputs.demands + at)));
        const Pack look_ahead[look_ahead_count]{
            hn::Div(over, hn::Add(over, hn::Set(d, slight_overrun))), over,
            hn::Div(one, hn::MulAdd(hn::Sub(over, excess), hn::Set(d, 1 / little_slack), one)),
            hn::Div(one, hn::MulAdd(spare, hn::Set(d, 1 / little_capacity), one)), free_capacity};
        Pack sum = hn::LoadU(d, scores + at);
        HWY_UNROLL(8)
        for (std::size_t feature = 0; feature < look_ahead_count; ++feature) {
            const Pack weight = hn::Add(hn::Set(d, inputs.from_current[feature]),
                                        hn::LoadU(d, inputs.from_candidates[feature] + at));
            sum = hn::MulAdd(weight, look_ahead[feature], sum);
        }
        hn::StoreU(sum, d, scores + at);
    }
}

// With the error function of Abramowitz and Stegun (1964), 7.1.26.
void gelu_all(float* values, std::size_t count) {
    const Pack one = hn::Set(d, 1);
    for (std::size_t at = 0; at < count; at += lanes) {
        const Pack x = hn::LoadU(d, values + at);
        const Pack z = hn::Mul(hn::Abs(x), hn::Set(d, 0.70710678F));
        const Pack t = hn::Div(one, hn::MulAdd(z, hn::Set(d, 0.3275911F), one));
        Pack sum = hn::Set(d, 1.061405429F);
        for (const float term : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F}) {
            sum = hn::MulAdd(sum, t, hn::Set(d, term));
        }
        const Pack erfc = hn::Mul(hn::Mul(sum, t), exp_of_negative(hn::Neg(hn::Mul(z, z))));
        const Pack loss = hn::Mul(hn::Mul(hn::Abs(x), hn::Set(d, 0.5F)), erfc);
        hn::StoreU(hn::Sub(hn::ZeroIfNegative(x), loss), d, values + at);
    }
}

void normalise_all(float* tokens, const float* update, std::size_t rows, const float* scale,
                   const float* shift, SpecialTokens special) {
    const Pack first_extra = hn::Set(d, special.depot ? special.weight - 1 : 0);
    const Pack last_extra = hn::Set(d, special.weight - 1);
    const Pack share = hn::Div(hn::Set(d, 1), hn::Add(hn::Set(d, static_cast<float>(rows)),
                                                      hn::Add(first_extra, last_extra)));
    for (std::size_t channel = 0; channel < width; channel += lanes) {
        const std::size_t end = rows * width;
        Pack mean = hn::Zero(d);
        for (std::size_t at = channel; at < end; at += width) {
            const Pack sum = hn::Add(hn::LoadU(d, tokens + at), hn::LoadU(d, update + at));
            hn::StoreU(sum, d, tokens + at);
            mean = hn::Add(mean, sum);
        }
        Pack first = hn::LoadU(d, tokens + channel);
        Pack last = hn::LoadU(d, tokens + end - width + channel);
        mean = hn::Mul(hn::MulAdd(first_extra, first, hn::MulAdd(last_extra, last, mean)), share);
        first = hn::Sub(first, mean);
        last = hn::Sub(last, mean);
        Pack squares = hn::MulAdd(first_extra, hn::Mul(first, first),
                                  hn::Mul(last_extra, hn::Mul(last, last)));
        for (std::size_t at = channel; at < end; at += width) {
            const Pack offset = hn::Sub(hn::LoadU(d, tokens + at), mean);
            squares = hn::MulAdd(offset, offset, squares);
        }
        const Pack factor = hn::Div(hn::LoadU(d, scale + channel),
                                    hn::Sqrt(hn::MulAdd(squares, share, hn::Set(d, norm_epsilon))));
        const Pack centre = hn::LoadU(d, shift + channel);
        for (std::size_t at = channel; at < end; at += width) {
            hn::StoreU(hn::MulAdd(hn::Sub(hn::LoadU(d, tokens + at), mean), factor, centre), d,
                       tokens + at);
        }
    }
}

}  // namespace
}  // namespace cnh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cnh::cpu {

HWY_EXPORT(multiply_all);
HWY_EXPORT(exponentiate_row);
HWY_EXPORT(add_all_distances);
HWY_EXPORT(all_to_bias);
HWY_EXPORT(add_all_multiples);
HWY_EXPORT(add_all_look_ahead);
HWY_EXPORT(gelu_all);
HWY_EXPORT(normalise_all);

void Packed::pack(const float* source, std::size_t new_depth, std::size_t depth_stride,
                  std::size_t columns, std::size_t column_stride, float factor) {
    depth = new_depth;
    panels = (columns + panel - 1) / panel;
    values.assign(panels * depth * panel, 0);
    for (std::size_t column = 0; column < columns; ++column) {
        float* target = values.data() + column / panel * depth * panel + column % panel;
        for (std::size_t k = 0; k < depth; ++k) {
            target[k * panel] = source[k * depth_stride + column * column_stride] * factor;
        }
    }
}

void multiply(Rows<const float> left, std::size_t rows, const Packed& right, const float* bias,
              Rows<float> product) {
    HWY_DYNAMIC_DISPATCH(multiply_all)(left, rows, right, bias, product);
}

float exponentiate(float* scores, const float* bias, std::size_t count, float slope) {
    return HWY_DYNAMIC_DISPATCH(exponentiate_row)(scores, bias, count, slope);
}

void add_distances(const float* x, const float* y, std::size_t points, float weight,
                   Rows<float> table) {
    HWY_DYNAMIC_DISPATCH(add_all_distances)(x, y, points, weight, table);
}

void distances_to_bias(float* values, std::size_t count, float unit) {
    HWY_DYNAMIC_DISPATCH(all_to_bias)(values, count, unit);
}

void add_multiple(const float* values, float factor, std::size_t count, float* sums) {
    HWY_DYNAMIC_DISPATCH(add_all_multiples)(values, factor, count, sums);
}

void add_look_ahead(const LookAheadInputs& inputs, std::size_t count, float* scores) {
    HWY_DYNAMIC_DISPATCH(add_all_look_ahead)(inputs, count, scores);
}

void gelu(float* values, std::size_t count) { HWY_DYNAMIC_DISPATCH(gelu_all)(values, count); }

void add_and_normalise(float* tokens, const float* update, std::size_t rows, const float* scale,
                       const float* shift, SpecialTokens special) {
    HWY_DYNAMIC_DISPATCH(normalise_all)(tokens, update, rows, scale, shift, special);
}

}  // namespace cnh::cpu
#endif
