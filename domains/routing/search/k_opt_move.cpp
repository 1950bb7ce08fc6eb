#include "routing/search/k_opt_move.hpp"

namespace routing {
namespace {

bool is_after(int end) { return end % 2 == 1; }

// For each loose end, the one at the other end of its piece, or `nowhere` if that is the depot.
KOptMove::Partners far_ends(std::span<const KOptMove::Cut> cuts) {
    KOptMove::Partners far;
    far.fill(nowhere);
    const int count = static_cast<int>(cuts.size());
    for (int cut = 0; cut < count; ++cut) {
        int next = nowhere;
        for (int other = 0; other < count; ++other) {
            if (cuts[other].slot == cuts[cut].slot && cuts[other].position > cuts[cut].position &&
                (next == nowhere || cuts[other].position < cuts[next].position)) {
                next = other;
            }
        }
        if (next != nowhere) {
            far[2 * cut + 1] = 2 * next;
            far[2 * next] = 2 * cut + 1;
        }
    }
    return far;
}

}  // namespace

bool KOptMove::trace(const Solution& solution, std::span<const Cut> cuts, const Partners& partners,
                     bool open) {
    const Partners far = far_ends(cuts);
    const int ends = 2 * static_cast<int>(cuts.size());
    const auto piece_at = [&](int end, bool reversed) {
        const auto [slot, position] = cuts[end / 2];
        const int other = far[end] != nowhere ? cuts[far[end] / 2].position
                          : is_after(end)     ? solution[slot].size()
                                              : 0;
        return Piece{slot, std::min(position, other), std::max(position, other), reversed};
    };

    unsigned joined = 0;
    int pieces = 0;
    int slots = 0;
    routes_ = 0;
    // Routes set out along their old starts. Only if two starts meet does one set out from an end.
    for (const int side : {0, 1}) {
        for (int start = side; start < ends; start += 2) {
            if (far[start] != nowhere) {
                continue;
            }
            if (!is_after(start)) {
                slots_[slots++] = cuts[start / 2].slot;
            }
            if ((joined >> start & 1U) != 0) {
                continue;
            }
            pieces_[pieces++] = piece_at(start, is_after(start));
            for (int leaving = start; leaving != nowhere; leaving = far[partners[leaving]]) {
                const int entering = partners[leaving];
                joined |= 1U << leaving | 1U << entering;
                pieces_[pieces++] = piece_at(entering, !is_after(entering));
            }
            if (open && pieces_[pieces - 1].reversed) {
                return false;
            }
            starts_[++routes_] = pieces;
        }
    }
    return joined + 1 == 1U << ends;
}

CostDelta KOptMove::change(const Instance& instance, const Solution& solution,
                           const CostEvaluator& evaluator) const {
    CostDelta change;
    for (int index = 0; index < routes_; ++index) {
        Usage usage;
        int last = depot;
        for (const auto& [slot, begin, end, reversed] : pieces_of(index)) {
            if (begin == end) {
                continue;
            }
            const Route& route = solution[slot];
            const Route::Prefix& before = route.prefix(begin - 1);
            const Route::Prefix& front = route.prefix(begin);
            const Route::Prefix& back = route.prefix(end - 1);
            usage.length += instance.distance(last, route[reversed ? end - 1 : begin]) +
                            (reversed ? back.reversed_length - front.reversed_length
                                      : back.length - front.length);
            usage.load += back.load - before.load;
            usage.service += back.service - before.service;
            last = route[reversed ? begin : end - 1];
        }
        usage.length += instance.distance(last, depot);
        const Route& old = solution[slots_[index]];
        change.length += usage.length - old.length();
        change.violation += instance.violation(usage) - old.violation();
        change.excess += evaluator.added_excess(old.length(), usage.length);
        change.vehicles -= last == depot ? 1 : 0;
    }
    return change;
}

void KOptMove::write(const Solution& solution, RouteReplacement& replacement) {
    for (int index = 0; index < routes_; ++index) {
        customers_.clear();
        for (const auto& [slot, begin, end, reversed] : pieces_of(index)) {
            const auto piece = solution[slot].customers().subspan(begin, end - begin);
            if (reversed) {
                customers_.insert(customers_.end(), piece.rbegin(), piece.rend());
            } else {
                customers_.insert(customers_.end(), piece.begin(), piece.end());
            }
        }
        replacement.set(slots_[index], customers_);
    }
}

}  // namespace routing
