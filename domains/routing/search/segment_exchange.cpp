#include "routing/search/segment_exchange.hpp"

#include <algorithm>

namespace routing {
namespace {

constexpr int longest_string = 3;

}  // namespace

bool SegmentExchange::apply(Solution& solution, int customer, bool after,
                            const CostEvaluator& evaluator, Reach reach) {
    const Index& index = workspace_.index(solution);
    const Schedule& schedule = instance_.schedule();
    solution_ = &solution;
    evaluator_ = evaluator;
    for (const int partner :
         after ? schedule.successors(customer) : schedule.predecessors(customer)) {
        const int from = after ? customer : partner;
        const int to = after ? partner : customer;
        if (index[partner].slot == nowhere || index[from].next == to ||
            (reach.skip > 0 && workspace_.random().chance(reach.skip))) {
            continue;
        }
        if (join(index[from], index[to])) {
            return true;
        }
        if (--reach.partners == 0) {
            break;
        }
    }
    return false;
}

bool SegmentExchange::join(const Visit& from, const Visit& to) {
    const Route* const a = &(*solution_)[from.slot];
    const Route* const b = &(*solution_)[to.slot];
    const int i = from.position + 1;
    const int j = to.position;
    // As Lin and Kernighan do, give up where the first new arc spends all that the cuts can save.
    const double link = instance_.distance((*a)[from.position], (*b)[j]);
    const double left = evaluator_.allowance + evaluator_.relief(*a) + evaluator_.relief(*b) +
                        instance_.distance_cost() * (from.arc_out + to.arc_in - link);
    if (a != b && left < 0) {
        return false;
    }
    // Between routes, each move keeps either the head up to `from` or the tail from `to`.
    const Schedule& schedule = instance_.schedule();
    const int first = (*a)[from.position];
    const int second = (*b)[j];
    const double travel = instance_.travel_time(first, second, link);
    const auto may_be_late_by = [&](double lateness) {
        return lateness <= 0 || evaluator_.penalty_weight * schedule.violation(lateness) < left;
    };
    const double arrival = a->progress(from.position).departure + travel;
    const double latest = b->deadline(j).latest;
    const bool keeps_head = may_be_late_by(arrival - schedule.window(second).due);
    const bool keeps_tail = may_be_late_by(schedule.segment(first).earliest_end + travel - latest);
    if (a != b && may_be_late_by(arrival - latest) &&
        exchange({from.slot, a, i, a->size()}, {to.slot, b, j, b->size()})) {
        return true;
    }
    for (int moved = 1; moved <= longest_string; ++moved) {
        const Segment onward{to.slot, b, j, j + moved};
        const Segment leading{from.slot, a, i - moved, i};
        if (a == b && (shift(onward, i) || shift(leading, j))) {
            return true;
        }
        for (int back = 0; a != b && back <= moved; ++back) {
            if ((keeps_head && exchange({from.slot, a, i, i + back}, onward)) ||
                (keeps_tail && exchange(leading, {to.slot, b, j - back, j}))) {
                return true;
            }
        }
    }
    return false;
}

// Most moves fail this test of their bounds, which is quickest where the pieces are known.
inline bool SegmentExchange::affordable(double cost) {
    work_ += 4;
    return cost <= evaluator_.allowance;
}

bool SegmentExchange::exchange(const Segment& a, const Segment& b) {
    if (!a.exists() || !b.exists()) {
        return false;
    }
    const std::array new_a{a.head(), b.piece(), a.tail()};
    const std::array new_b{b.head(), a.piece(), b.tail()};
    if (!affordable(
            evaluator_.cost(a.route->value(), bound_of(instance_, a.route->type(), new_a)) +
            evaluator_.cost(b.route->value(), bound_of(instance_, b.route->type(), new_b)))) {
        return false;
    }
    move_.clear();
    move_.add_route(a.slot, new_a);
    move_.add_route(b.slot, new_b);
    return make(a, b);
}

// To before the customer who now stands at the position `gap`.
bool SegmentExchange::shift(const Segment& string, int gap) {
    if (!string.exists() || (gap >= string.begin && gap <= string.end)) {
        return false;
    }
    const Segment passed{string.slot, string.route, std::min(gap, string.end),
                         std::max(gap, string.begin)};
    const Segment& earlier = gap < string.begin ? passed : string;
    const Segment& later = gap < string.begin ? string : passed;
    const Route& route = *string.route;
    const std::array pieces{earlier.head(), later.piece(), earlier.piece(), later.tail()};
    if (!affordable(evaluator_.cost(route.value(), bound_of(instance_, route.type(), pieces)))) {
        return false;
    }
    move_.clear();
    move_.add_route(string.slot, pieces);
    return make(earlier, later);
}

bool SegmentExchange::make(const Segment& a, const Segment& b) {
    if (!move_.admitted(*solution_, evaluator_)) {
        return false;
    }
    auto node = touched_.begin();
    for (const Segment& segment : {a, b}) {
        for (const int cut : {segment.begin, segment.end}) {
            *node++ = (*segment.route)[cut - 1];
            *node++ = (*segment.route)[cut];
        }
        work_ += segment.route->size();
    }
    return move_.install(*solution_, evaluator_);
}

}  // namespace routing
