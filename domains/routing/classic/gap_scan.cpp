#include "routing/classic/gap_scan.hpp"

#include <bit>
#include <cstdint>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/classic/gap_scan.cpp"
#define HWY_DISABLED_TARGETS (~(HWY_SSE2 | HWY_AVX2))
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace routing::classic::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> floats;
constexpr std::size_t lanes = HWY_LANES(float);
constexpr float infinity = std::numeric_limits<float>::infinity();

float rate(RoughGaps& gaps, const RoughCustomer& customer) {
    const auto all = [](float value) HWY_ATTR { return hn::Set(floats, value); };
    const auto x = all(customer.x);
    const auto y = all(customer.y);
    const auto error = all(customer.error);
    const auto ready = all(customer.ready - customer.error);
    const auto due = all(customer.due + customer.error);
    const auto service = all(customer.service - customer.error);
    const auto demand = all(customer.demand);
    // The vectors' own pointers would be loaded again after each store.
    const float* const from_x = gaps.from_x.data();
    const float* const from_y = gaps.from_y.data();
    const float* const to_x = gaps.to_x.data();
    const float* const to_y = gaps.to_y.data();
    const float* const departures = gaps.departure.data();
    const float* const latest = gaps.latest.data();
    const float* const room = gaps.room.data();
    float* const bounds = gaps.bounds.data();

    auto least = all(infinity);
    for (std::size_t at = 0, size = gaps.bounds.size(); at < size; at += lanes) {
        const auto load = [&](const float* list) HWY_ATTR { return hn::LoadU(floats, list + at); };
        const auto square = [&](const float* xs, const float* ys) HWY_ATTR {
            const auto across = load(xs) - x;
            const auto up = load(ys) - y;
            return across * across + up * up;
        };
        const auto departure = load(departures);
        const auto until_start =
            hn::Max(hn::Sqrt(square(from_x, from_y)) - error, ready - departure);
        const auto start = departure + until_start;
        const auto left = load(latest) - service - start;
        const auto fits = hn::And(hn::And(hn::Le(start, due), hn::Ge(load(room), demand)),
                                  hn::Ge(left * hn::Abs(left), square(to_x, to_y)));
        const auto bound = hn::IfThenElse(fits, until_start, all(infinity));
        hn::StoreU(bound, floats, bounds + at);
        least = hn::Min(least, bound);
    }
    return hn::ReduceMin(floats, least);
}

std::size_t take(RoughGaps& gaps, float limit, int* found) {
    constexpr std::size_t word = 64;
    float* const bounds = gaps.bounds.data();
    std::size_t count = 0;
    for (std::size_t first = 0, size = gaps.bounds.size(); first < size; first += word) {
        std::uint64_t bits = 0;
        for (std::size_t at = 0; at < word && first + at < size; at += lanes) {
            const auto low = hn::Le(hn::LoadU(floats, bounds + first + at), hn::Set(floats, limit));
            bits |= hn::BitsFromMask(floats, low) << at;
        }
        for (; bits != 0; bits &= bits - 1) {
            const std::size_t gap = first + std::countr_zero(bits);
            bounds[gap] = infinity;
            found[count++] = static_cast<int>(gap);
        }
    }
    return count;
}

}  // namespace routing::classic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace routing::classic {

HWY_EXPORT(rate);
HWY_EXPORT(take);

float rate_gaps(RoughGaps& gaps, const RoughCustomer& customer) {
    return HWY_DYNAMIC_DISPATCH(rate)(gaps, customer);
}

std::size_t take_gaps(RoughGaps& gaps, float limit, int* found) {
    return HWY_DYNAMIC_DISPATCH(take)(gaps, limit, found);
}

}  // namespace routing::classic
#endif
