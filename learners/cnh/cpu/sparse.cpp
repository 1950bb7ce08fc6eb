#include "cnh/cpu/sparse.hpp"

#include <algorithm>
#include <functional>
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

// The widest vectors hold two channels of all heads, or the weights of two nodes.
constexpr hn::CappedTag<float, 2 * heads> d;
constexpr std::size_t lanes = hn::MaxLanes(d);
constexpr std::size_t pitch = std::max(lanes, heads);
using Pack = hn::Vec<decltype(d)>;

// A pass over the nodes keeps so many vectors of a row in the registers.
constexpr std::size_t held = 8;

template <class Narrow>
HWY_INLINE Pack spread(Narrow by_heads) {
    if constexpr (lanes > heads) {
        return hn::Combine(d, by_heads, by_heads);
    } else {
        return by_heads;
    }
}

template <class Wide>
HWY_INLINE Heads fold(Wide sums) {
    if constexpr (lanes > heads) {
        return hn::Add(hn::LowerHalf(by_head, sums), hn::UpperHalf(by_head, sums));
    } else {
        return sums;
    }
}

// Calls use(index, products) with the products of the query and row(index), for the heads from
// `head` on. `partial` has a vector for each index.
template <class Row, class Use>
HWY_INLINE void multiply_by_heads(const float* query, std::size_t count, std::size_t head, Row row,
                                  float* partial, Use use) {
    HWY_UNROLL(2)
    for (std::size_t offset = 0; offset < width; offset += held * pitch) {
        Pack left[held];
        HWY_UNROLL(8)
        for (std::size_t v = 0; v < held; ++v) {
            left[v] = hn::Load(d, query + offset + v * pitch + head);
        }
        for (std::size_t index = 0; index < count; ++index) {
            const float* right = row(index) + offset + head;
            Pack sums[2]{hn::Mul(left[0], hn::Load(d, right)),
                         hn::Mul(left[1], hn::Load(d, right + pitch))};
            HWY_UNROLL(8)
            for (std::size_t v = 2; v < held; ++v) {
                sums[v % 2] = hn::MulAdd(left[v], hn::Load(d, right + v * pitch), sums[v % 2]);
            }
            float* kept = partial + index * heads + head;
            Heads sum = fold(hn::Add(sums[0], sums[1]));
            sum = offset == 0 ? sum : hn::Add(sum, hn::Load(by_head, kept));
            if (offset + held * pitch < width) {
                hn::Store(sum, by_head, kept);
            } else {
                use(index, sum);
            }
        }
    }
}

// Writes the attention scores of the nodes node_at(index).
template <class NodeAt>
HWY_INLINE void score_by_heads(const float* query, const float* keys, std::size_t count,
                               NodeAt node_at, const float* bias, float* table) {
    for (std::size_t head = 0; head < heads; head += head_lanes) {
        const Heads slopes = hn::LoadU(by_head, &head_slopes[head]);
        multiply_by_heads(
            query, count, head, [&](std::size_t index) { return keys + node_at(index) * width; },
            table,
            [&](std::size_t index, Heads sum) {
                const Heads amount = hn::Set(by_head, bias != nullptr ? bias[node_at(index)] : 0);
                hn::Store(hn::MulAdd(slopes, amount, sum), by_head, table + index * heads + head);
            });
    }
}

void tabulate_all(const float* query, const float* keys, std::size_t key_count, const float* bias,
                  float* table) {
    score_by_heads(query, keys, key_count, std::identity(), bias, table);
}

// Takes the softmax of score(index, head) over the nodes, and writes their weighted values to the
// scratch's first row. The weights follow it.
template <class Score>
HWY_INLINE void mix_values(Nodes nodes, Score score, const float* values, float* scratch) {
    for (std::size_t head = 0; head < heads; head += head_lanes) {
        float* const weights = scratch + width + head;
        const Heads lowest = hn::Set(by_head, std::numeric_limits<float>::lowest());
        Heads most = lowest;
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const Heads each = score(index, head);
            hn::Store(each, by_head, weights + index * heads);
            most = hn::Max(most, each);
        }
        hn::Store(lowest, by_head, weights + nodes.size() * heads);
        Pack total = hn::Zero(d);
        for (float* at = weights; at < weights + nodes.size() * heads; at += pitch) {
            const Pack weight = exp_of_negative(hn::Sub(hn::Load(d, at), spread(most)));
            hn::Store(weight, d, at);
            total = hn::Add(total, weight);
        }
        const Pack share = spread(hn::Div(hn::Set(by_head, 1), fold(total)));

        for (std::size_t offset = head; offset < width; offset += held * pitch) {
            Pack sums[held];
            HWY_UNROLL(8)
            for (Pack& sum : sums) {
                sum = hn::Zero(d);
            }
            for (std::size_t index = 0; index < nodes.size(); ++index) {
                const Pack weight = spread(hn::Load(by_head, weights + index * heads));
                const float* row = values + nodes[index] * width + offset;
                HWY_UNROLL(8)
                for (std::size_t v = 0; v < held; ++v) {
                    sums[v] = hn::MulAdd(weight, hn::Load(d, row + v * pitch), sums[v]);
                }
            }
            HWY_UNROLL(8)
            for (std::size_t v = 0; v < held; ++v) {
                hn::Store(hn::Mul(sums[v], share), d, scratch + offset + v * pitch);
            }
        }
    }
}

void attend_to_all(Nodes nodes, const float* query, const float* keys, const float* bias,
                   const float* values, float* scratch) {
    float* const table = scratch + width;
    score_by_heads(
        query, keys, nodes.size(), [&](std::size_t index) { return nodes[index]; }, bias, table);
    mix_values(
        nodes,
        [&](std::size_t index, std::size_t head) {
            return hn::Load(by_head, table + index * heads + head);
        },
        values, scratch);
}

void point_all(const DecoderStep& given, float* scratch, float* scores) {
    const DecoderStep step = given;  // A copy, which stores cannot change.
    const Nodes nodes = step.candidates;
    const Heads factor = hn::Set(by_head, step.factor);
    mix_values(
        nodes,
        [&](std::size_t index, std::size_t head) {
            const std::size_t at = nodes[index] * heads + head;
            return hn::MulAdd(factor, hn::Load(by_head, step.by_context + at),
                              hn::Load(by_head, step.by_current + at));
        },
        step.values, scratch);
    for (std::size_t head = 0; head < heads; head += head_lanes) {
        multiply_by_heads(
            scratch, nodes.size(), head,
            [&](std::size_t index) { return step.pointer_keys + nodes[index] * width; },
            scratch + width,
            [&](std::size_t index, Heads sum) {
                scores[index] = (head == 0 ? step.bias[nodes[index]] : scores[index]) +
                                hn::ReduceSum(by_head, sum);
            });
    }
}

}  // namespace
}  // namespace cnh::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cnh::cpu {

HWY_EXPORT(tabulate_all);
HWY_EXPORT(attend_to_all);
HWY_EXPORT(point_all);

void tabulate(const float* query, const float* keys, std::size_t key_count, const float* bias,
              float* table) {
    HWY_DYNAMIC_DISPATCH(tabulate_all)(query, keys, key_count, bias, table);
}

void attend_to(Nodes nodes, const float* query, const float* keys, const float* bias,
               const float* values, float* scratch) {
    HWY_DYNAMIC_DISPATCH(attend_to_all)(nodes, query, keys, bias, values, scratch);
}

void point(const DecoderStep& step, float* scratch, float* scores) {
    HWY_DYNAMIC_DISPATCH(point_all)(step, scratch, scores);
}

}  // namespace cnh::cpu
#endif
