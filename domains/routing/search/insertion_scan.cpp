#include "routing/search/insertion_scan.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "routing/search/insertion_scan.cpp"
// Lists this short do not fill wider vectors.
#define HWY_DISABLED_TARGETS (~(HWY_SSE2 | HWY_AVX2))
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace routing::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::Vec<hn::ScalableTag<float>>;
using Integers = hn::Vec<hn::ScalableTag<std::int32_t>>;
constexpr hn::ScalableTag<float> floats;
constexpr hn::ScalableTag<std::int32_t> integers;
constexpr std::int32_t lanes = HWY_LANES(float);

// A position's name: before a neighbour, after one, or a watched arc.
constexpr std::int32_t first_after = InsertionScan::max_neighbours;
constexpr std::int32_t first_watched = 2 * InsertionScan::max_neighbours;
constexpr std::int32_t name_mask = first_watched + InsertionScan::max_watched - 1;

struct Columns {
    Floats a, b, c, d;
};

// Transposes a row of four numbers for each lane, which is quicker than four gathers.
template <class RowOf>
HWY_INLINE Columns load_columns(RowOf row_of) {
    const auto rows = [&](int lane) HWY_ATTR {
        const hn::Full128<float> row;
        const auto low = hn::LoadU(row, reinterpret_cast<const float*>(row_of(lane)));
#if HWY_TARGET == HWY_AVX2
        return hn::Combine(floats, hn::LoadU(row, reinterpret_cast<const float*>(row_of(lane + 4))),
                           low);
#else
        return low;
#endif
    };
    const Floats first = rows(0), second = rows(1), third = rows(2), fourth = rows(3);
    const Floats low_even = hn::InterleaveLower(floats, first, third);
    const Floats low_odd = hn::InterleaveLower(floats, second, fourth);
    const Floats high_even = hn::InterleaveUpper(floats, first, third);
    const Floats high_odd = hn::InterleaveUpper(floats, second, fourth);
    return {hn::InterleaveLower(floats, low_even, low_odd),
            hn::InterleaveUpper(floats, low_even, low_odd),
            hn::InterleaveLower(floats, high_even, high_odd),
            hn::InterleaveUpper(floats, high_even, high_odd)};
}

HWY_INLINE Floats all(double value) { return hn::Set(floats, static_cast<float>(value)); }
HWY_INLINE Floats positive(Floats value) { return hn::Max(value, hn::Zero(floats)); }

// `planar` computes distances from plane points; `limited` penalises length as well as load;
// `rated` multiplies a detour by its vehicle's distance cost.
template <bool planar, bool limited, bool rated>
class Scan {
public:
    HWY_INLINE Scan(const InsertionScan::State& state, const InsertionScan::Query& query)
        : state_(state), instance_(state.instance), query_(query) {}

    HWY_INLINE void look_beside_neighbours(const Visit* visits) {
        const Neighbour* near = instance_.neighbours(query_.customer).data();
        for (int rank = 0; rank < query_.neighbours; rank += lanes, near += lanes) {
            const auto visit = [&](int lane) HWY_ATTR { return visits + near[lane].customer; };
            const auto [arc_in, arc_out, onward, slot] =
                load_columns([&](int lane) HWY_ATTR { return &visit(lane)->rough_arc_in; });
            Floats before;
            Floats after;
            if constexpr (planar) {
                const Columns spots = load_columns(visit);
                Floats customers;
                Floats distance;
                hn::LoadInterleaved2(floats, reinterpret_cast<const float*>(near), customers,
                                     distance);
                before = measure(spots.a, spots.b) + distance;
                after = distance + onward * measure(spots.c, spots.d);
            } else {
                before = look_up([&](int lane) HWY_ATTR {
                    return way(visit(lane)->previous, near[lane].customer);
                });
                after = look_up(
                    [&](int lane) HWY_ATTR { return way(near[lane].customer, visit(lane)->next); });
            }
            const Columns margins =
                load_columns([&](int lane) HWY_ATTR { return margins_of(visit(lane)->slot); });
            const Floats rates = rates_of([&](int lane) HWY_ATTR { return visit(lane)->slot; });
            keep(priced(before - arc_in, rates, margins), slot, rank);
            keep(priced(after - arc_out, rates, margins), slot, first_after + rank);
        }
    }

    HWY_INLINE void look_at_watched() {
        for (int number = 0; number < state_.watched; number += lanes) {
            const InsertionScan::Arc* arcs = &state_.arcs[number + 1];
            const auto [length, from, onward, slots] =
                load_columns([&](int lane) HWY_ATTR { return &arcs[lane].length; });
            Floats through;
            if constexpr (planar) {
                const Columns spots = load_columns([&](int lane) HWY_ATTR { return arcs + lane; });
                through = measure(spots.a, spots.b) + onward * measure(spots.c, spots.d);
            } else {
                through = look_up([&](int lane) HWY_ATTR {
                    return way(arcs[lane].from, state_.arc_ends[number + 1 + lane]);
                });
            }
            const Columns margins =
                load_columns([&](int lane) HWY_ATTR { return margins_of(arcs[lane].slot); });
            const Floats rates = rates_of([&](int lane) HWY_ATTR { return arcs[lane].slot; });
            keep(priced(through - length, rates, margins), slots, first_watched + number);
        }
    }

    HWY_INLINE InsertionScan::Found found(const Visit* visits) const {
        const std::int32_t key = hn::ReduceMin(integers, least_);
        if (key >= std::bit_cast<std::int32_t>(std::numeric_limits<float>::infinity())) {
            return {};
        }
        const double cost = std::bit_cast<float>(key & ~name_mask) - shift();
        const std::int32_t name = (key ^ static_cast<std::int32_t>(query_.draws)) & name_mask;
        if (name >= first_watched) {
            const InsertionScan::Arc& arc = state_.arcs[name - first_watched + 1];
            return {{arc.slot, arc.from}, cost};
        }
        const int other = instance_.neighbours(query_.customer)[name % first_after].customer;
        return {{visits[other].slot, name >= first_after ? other : visits[other].previous}, cost};
    }

private:
    // Keys order only costs from zero up, and rounding or a matrix can make a detour negative.
    double shift() const { return instance_.cost_scale(); }

    const InsertionScan::Margins* margins_of(int slot) const { return &state_.margins[slot + 1]; }

    double way(int from, int to) const {
        return instance_.distance_to(query_.customer, from) +
               instance_.distance(query_.customer, to);
    }
    template <class Way>
    static HWY_INLINE Floats look_up(Way way_of) {
        HWY_ALIGN float ways[lanes];
        for (int lane = 0; lane < lanes; ++lane) {
            ways[lane] = static_cast<float>(way_of(lane));
        }
        return hn::Load(floats, ways);
    }
    template <class SlotOf>
    HWY_INLINE Floats rates_of(SlotOf slot_of) const {
        if constexpr (rated) {
            return look_up([&](int lane)
                               HWY_ATTR { return margins_of(slot_of(lane))->distance_cost; });
        } else {
            return all(1);
        }
    }
    HWY_INLINE Floats measure(Floats x, Floats y) const {
        const Floats across = x - x_;
        const Floats up = y - y_;
        return hn::Sqrt(across * across + up * up) + rounder_ - rounder_;
    }

    // As VehicleType::violation and CostEvaluator::added_excess have it.
    HWY_INLINE Floats priced(Floats detour, Floats rates, const Columns& margins) const {
        const auto& [load, length, duration, own_length] = margins;
        Floats from = positive(load) * load_weight_;
        Floats to = positive(load + demand_) * load_weight_;
        Floats cost = (rated ? rates * detour : detour) + shift_;
        if constexpr (limited) {
            const Floats length_weight = all(instance_.weights().length);
            const Floats duration_weight = all(instance_.weights().duration);
            const Floats service = all(instance_.service(query_.customer));
            const Floats ceiling = all(state_.weights.ceiling);
            from += positive(length) * length_weight + positive(duration) * duration_weight;
            to += positive(length + detour) * length_weight +
                  positive(duration + detour + service) * duration_weight;
            cost += all(state_.weights.excess) *
                    (hn::Max(own_length + detour, ceiling) - hn::Max(own_length, ceiling));
        }
        return cost +
               penalty_weight_ * (to - from) * (all(1) + all(quadratic_factor) * (to + from));
    }

    // A key is a cost with the position's name in its lowest bits.
    HWY_INLINE void keep(Floats cost, Floats slots, int first_name) {
        const Integers names =
            hn::Xor(hn::Iota(integers, 0) + hn::Set(integers, first_name), salt_);
        const Integers out =
            hn::Or(hn::BroadcastSignBit(hn::BitCast(integers, slots)),
                   hn::VecFromMask(integers, hn::Gt(hn::And(names, blink_), hn::Zero(integers))));
        const Floats clamped = hn::IfThenZeroElse(hn::Lt(cost, hn::Zero(floats)), cost);
        const Integers bits = hn::And(hn::Or(hn::BitCast(integers, clamped), out),
                                      hn::Set(integers, INT32_MAX & ~name_mask));
        least_ = hn::Min(least_, hn::Or(bits, names));
    }

    const InsertionScan::State& state_;
    const Instance& instance_;
    const InsertionScan::Query& query_;
    const Floats x_ = all(instance_.spot(query_.customer).x);
    const Floats y_ = all(instance_.spot(query_.customer).y);
    // Adding this much pushes the fraction out of a float.
    const Floats rounder_ =
        all(instance_.problem().metric.rounding() == geometry::Rounding::nearest ? 0x1p23 : 0);
    const Floats demand_ = all(static_cast<double>(instance_.demand(query_.customer)));
    const Floats load_weight_ = all(instance_.weights().load);
    const Floats penalty_weight_ = hn::Set(floats, state_.weights.violation);
    const Floats shift_ = all(shift());
    const Integers salt_ = hn::Set(integers, static_cast<std::int32_t>(query_.draws) & name_mask);
    const Integers blink_ = hn::Set(integers, query_.blink ? 1 : 0);
    Integers least_ = hn::Set(integers, INT32_MAX);
};

template <bool planar, bool limited, bool rated>
InsertionScan::Found scan_as(const InsertionScan::State& state, const Visit* visits,
                             const InsertionScan::Query& query) {
    Scan<planar, limited, rated> scan(state, query);
    scan.look_beside_neighbours(visits);
    scan.look_at_watched();
    return scan.found(visits);
}

InsertionScan::Found scan_positions(const InsertionScan::State& state, const Visit* visits,
                                    const InsertionScan::Query& query) {
    static constexpr std::array scans{scan_as<false, false, false>, scan_as<false, false, true>,
                                      scan_as<false, true, false>,  scan_as<false, true, true>,
                                      scan_as<true, false, false>,  scan_as<true, false, true>,
                                      scan_as<true, true, false>,   scan_as<true, true, true>};
    const bool limited = state.limits_distance || state.weights.excess > 0;
    return scans[(state.instance.planar() ? 4 : 0) + (limited ? 2 : 0) +
                 (state.prices_distance ? 1 : 0)](state, visits, query);
}

}  // namespace routing::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace routing {

HWY_EXPORT(scan_positions);

InsertionScan::InsertionScan(const Instance& instance)
    : state_{instance, std::ranges::any_of(instance.types(), &VehicleType::limits_distance),
             std::ranges::any_of(instance.types(),
                                 [](const VehicleType& type) { return type.distance_cost != 1; })} {
}

InsertionScan::Found InsertionScan::cheapest(const Visit* visits, const Query& query) const {
    return HWY_DYNAMIC_DISPATCH(scan_positions)(state_, visits, query);
}

}  // namespace routing
#endif
