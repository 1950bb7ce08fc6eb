#include "cnh/cpu/sparse.hpp"

#include <algorithm>
#include <limits>

#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cnh/cpu/sparse.cpp"
#include <hwy/foreach_target.h>
// After that, once for each target.
#include "cnh/cpu/exponential-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace cnh::cpu::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<float, heads> by_head;
constexpr std::size_t head_lanes = hn::MaxLanes(by_head);
using Heads = hn::Vec<decltype(by_head)>;

// Half a row fits in the registers.
constexpr std::size_t half = head_width / 2;

HWY_INLINE void load_half(const float* row, Heads (&capacitated)[half]) {
    HWY_UNROLL(8)
    for (std::size_t channel = 0; channel < half; ++channel) {
        capacitated[channel] = hn::Load(by_head, row + channel * heads);
    }
}

HWY_INLINE Heads dot_half(const Heads (&left)[half], const float* right, Heads start) {
    Heads sums[2]{start, hn::Zero(by_head)};
    HWY_UNROLL(8)
    for (std::size_t channel = 0; channel < half; ++channel) {
        sums[channel % 2] = hn::MulAdd(left[channel], hn::Load(by_head, right + channel * heads),
                                       sums[channel % 2]);
    }
    return hn::Add(sums[0], sums[1]);
}

void tabulate_all(const float* queries, std::size_t query_count, const float* keys,
                  std::size_t key_count, float* table) {
    for (const std::size_t offset : {std::size_t{0}, half * heads}) {
        for (std::size_t query = 0; query < query_count; ++query) {
            for (std::size_t head = 0; head < heads; head += head_lanes) {
                Heads left[half];
                load_half(queries + query * width + offset + head, left);
                float* entry = table + query * key_count * heads + head;
                for (std::size_t key = 0; key < key_count; ++key, entry += heads) {
                    const Heads start = offset == 0 ? hn::Zero(by_head) : hn::Load(by_head, entry);
                    hn::Store(dot_half(left, keys + key * width + offset + head, start), by_head,
                              entry);
                }
            }
        }
    }
}

// The widest vectors hold two channels of all heads, or the weights of two nodes.
constexpr hn::CappedTag<float, 2 * heads> d;
constexpr std::size_t lanes = hn::MaxLanes(d);
constexpr std::size_t pitch = std::max(lanes, heads);
using Pack = hn::Vec<decltype(d)>;

// A pass over the nodes keeps so many vectors of a row in the registers.
constexpr std::size_t held = 8;
// The rows of so many nodes stay in the first-level cache while all partial solutions use them.
constexpr std::size_t block = 52;

// A scratch holds the glimpse, the sums of the weights, and the weights.
constexpr std::size_t totals = width;
constexpr std::size_t weights_start = totals + 2 * heads;

template <class Narrow>
HWY_INLINE Pack spread(Narrow by_heads) {
    if constexpr (lanes > heads) {
        return hn::Combine(d, by_heads, by_heads);
    } else {
        return by_heads;
    }
}

// Leaves the attention weights and their sums in the scratch.
void weigh(const DecoderStep& choice, std::size_t head) {
    const Heads factor = hn::Set(by_head, choice.factor);
    const float* by_current = choice.by_current + head;
    const float* by_context = choice.by_context + head;
    float* const first = choice.scratch + weights_start + head;
    float* last = first;
    const Heads lowest = hn::Set(by_head, std::numeric_limits<float>::lowest());
    Heads most = lowest;
    for (const std::size_t node : choice.open) {
        const Heads score = hn::MulAdd(factor, hn::Load(by_head, by_context + node * heads),
                                       hn::Load(by_head, by_current + node * heads));
        hn::Store(score, by_head, last);
        most = hn::Max(most, score);
        last += heads;
    }
    hn::Store(lowest, by_head, last);
    Pack total = hn::Zero(d);
    for (float* at = first; at < last; at += pitch) {
        const Pack weight = exp_of_negative(hn::Sub(hn::Load(d, at), spread(most)));
        hn::Store(weight, d, at);
        total = hn::Add(total, weight);
    }
    hn::Store(total, d, choice.scratch + totals + head);
}

// Adds the weighted values of the open nodes below `end` to the glimpse. Returns how many open
// nodes that makes.
std::size_t gather(const DecoderStep& choice, const float* values, std::int32_t end,
                   std::size_t offset) {
    Pack sums[held];
    HWY_UNROLL(8)
    for (std::size_t v = 0; v < held; ++v) {
        sums[v] = hn::Load(d, choice.scratch + offset + v * pitch);
    }
    const std::span open = choice.open;
    const float* weights = choice.scratch + weights_start + offset % heads;
    std::size_t at = choice.taken;
    for (; at < open.size() && open[at] < end; ++at) {
        const Pack weight = spread(hn::Load(by_head, weights + at * heads));
        const float* row = values + static_cast<std::size_t>(open[at]) * width + offset;
        HWY_UNROLL(8)
        for (std::size_t v = 0; v < held; ++v) {
            sums[v] = hn::MulAdd(weight, hn::Load(d, row + v * pitch), sums[v]);
        }
    }
    HWY_UNROLL(8)
    for (std::size_t v = 0; v < held; ++v) {
        hn::Store(sums[v], d, choice.scratch + offset + v * pitch);
    }
    return at;
}

// Multiplies the glimpse with the keys of those nodes. Partial sums wait where the weights were.
template <std::size_t offset>
std::size_t compare(const DecoderStep& choice, const float* keys, std::int32_t end) {
    constexpr std::size_t span = held * lanes;
    Pack left[held];
    HWY_UNROLL(8)
    for (std::size_t v = 0; v < held; ++v) {
        left[v] = hn::Load(d, choice.scratch + offset + v * lanes);
    }
    const std::span open = choice.open;
    float* const partial = choice.scratch + weights_start;
    float* const scores = choice.scores;
    const float* const bias = choice.bias;
    std::size_t at = choice.taken;
    for (; at < open.size() && open[at] < end; ++at) {
        const std::size_t node = open[at];
        const float* row = keys + node * width + offset;
        Pack sum = hn::Mul(left[0], hn::Load(d, row));
        HWY_UNROLL(8)
        for (std::size_t v = 1; v < held; ++v) {
            sum = hn::MulAdd(left[v], hn::Load(d, row + v * lanes), sum);
        }
        if constexpr (offset > 0) {
            sum = hn::Add(sum, hn::Load(d, partial + at * heads));
        }
        if constexpr (offset + span < width) {
            hn::Store(sum, d, partial + at * heads);
        } else {
            scores[node] = bias[node] + hn::ReduceSum(d, sum);
        }
    }
    if constexpr (offset + span < width) {
        compare<offset + span>(choice, keys, end);
    }
    return at;
}

void divide_glimpse(const DecoderStep& choice) {
    for (std::size_t head = 0; head < heads; head += head_lanes) {
        Heads total = hn::Load(by_head, choice.scratch + totals + head);
        if constexpr (lanes > heads) {
            total = hn::Add(total, hn::Load(by_head, choice.scratch + totals + heads));
        }
        const Pack share = spread(hn::Div(hn::Set(by_head, 1), total));
        for (std::size_t at = head; at < width; at += pitch) {
            hn::Store(hn::Mul(hn::Load(d, choice.scratch + at), share), d, choice.scratch + at);
        }
    }
}

void point_all(std::span<DecoderStep> choices, std::size_t nodes, const float* values,
               const float* pointer_keys) {
    const std::size_t blocks = (nodes + block - 1) / block;
    const auto end_of = [&](std::size_t index) {
        return static_cast<std::int32_t>((index + 1) * nodes / blocks);
    };
    for (DecoderStep& choice : choices) {
        std::fill_n(choice.scratch, width, 0.0F);
        for (std::size_t head = 0; head < heads; head += head_lanes) {
            weigh(choice, head);
        }
        choice.taken = 0;
    }
    for (std::size_t index = 0; index < blocks; ++index) {
        const std::int32_t end = end_of(index);
        for (DecoderStep& choice : choices) {
            std::size_t taken = 0;
            for (std::size_t offset = 0; offset < width; offset += held * pitch) {
                for (std::size_t head = 0; head < heads; head += head_lanes) {
                    taken = gather(choice, values, end, offset + head);
                }
            }
            choice.taken = taken;
        }
    }
    for (DecoderStep& choice : choices) {
        divide_glimpse(choice);
        choice.taken = 0;
    }
    for (std::size_t index = 0; index < blocks; ++index) {
        const std::int32_t end = end_of(index);
        for (DecoderStep& choice : choices) {
            choice.taken = compare<0>(choice, pointer_keys, end);
        }
    }
}

}  // namespace
}  // namespace cnh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cnh::cpu {

HWY_EXPORT(tabulate_all);
HWY_EXPORT(point_all);

void tabulate(const float* queries, std::size_t query_count, const float* keys,
              std::size_t key_count, float* table) {
    HWY_DYNAMIC_DISPATCH(tabulate_all)(queries, query_count, keys, key_count, table);
}

void point(std::span<DecoderStep> choices, std::size_t nodes, const float* values,
           const float* pointer_keys) {
    HWY_DYNAMIC_DISPATCH(point_all)(choices, nodes, values, pointer_keys);
}

}  // namespace cnh::cpu
#endif
