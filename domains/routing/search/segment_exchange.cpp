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
    const double saved =
        from.arc_out + to.arc_in + evaluator_.penalty_weight * (a->violation() + b->violation());
    if (a != b && instance_.distance((*a)[from.position], (*b)[j]) - saved > evaluator_.allowance) {
        return false;
    }
    if (a != b && exchange({from.slot, a, i, a->size()}, {to.slot, b, j, b->size()})) {
        return true;
    }
    for (int moved = 1; moved <= longest_string; ++moved) {
        const Segment onward{to.slot, b, j, j + moved};
        const Segment leading{from.slot, a, i - moved, i};
        if (a == b && (shift(onward, i) || shift(leading, j))) {
            return true;
        }
        for (int back = 0; a != b && back <= moved; ++back) {
            if (exchange({from.slot, a, i, i + back}, onward) ||
                exchange(leading, {to.slot, b, j - back, j})) {
                return true;
            }
        }
    }
    return false;
}

// Of the route of `out`, with `in` in its place.
inline Usage SegmentExchange::usage_with(const Segment& out, const Segment& in) const {
    const Route& host = *out.route;
    const Route& giver = *in.route;
    const int before = host[out.begin - 1];
    const int after = host[out.end];
    double length = host.prefix(out.begin - 1).length +
                    (after == depot ? 0 : host.length() - host.prefix(out.end).length);
    if (in.begin == in.end) {
        length += instance_.distance(before, after);
    } else {
        length += instance_.distance(before, giver[in.begin]) +
                  (giver.prefix(in.end - 1).length - giver.prefix(in.begin).length) +
                  instance_.distance(giver[in.end - 1], after);
    }
    const auto sum = [](const Segment& segment, auto amount) {
        return segment.route->prefix(segment.end - 1).*amount -
               segment.route->prefix(segment.begin - 1).*amount;
    };
    using Prefix = Route::Prefix;
    return {length, host.load() - sum(out, &Prefix::load) + sum(in, &Prefix::load),
            host.usage().service - sum(out, &Prefix::service) + sum(in, &Prefix::service)};
}

double SegmentExchange::lateness_with(const Segment& out, const Segment& in) const {
    const bool tails = out.end == out.route->size() && in.end == in.route->size();
    return instance_.schedule().violation(
        tails
            ? spliced_warp(instance_, *out.route, out.begin, {}, *in.route, in.begin)
            : spliced_warp(instance_, *out.route, out.begin, in.customers(), *out.route, out.end));
}

bool SegmentExchange::exchange(const Segment& a, const Segment& b) {
    if (!a.exists() || !b.exists()) {
        return false;
    }
    work_ += 4;
    const Usage new_a = usage_with(a, b);
    const Usage new_b = usage_with(b, a);
    const auto empties = [](const Segment& out, const Segment& in) {
        return out.end - out.begin == out.route->size() && in.begin == in.end;
    };
    CostDelta change{new_a.length + new_b.length - a.route->length() - b.route->length(),
                     instance_.violation(new_a) + instance_.violation(new_b) -
                         a.route->violation() - b.route->violation(),
                     empties(a, b) || empties(b, a) ? -1 : 0};
    if (!evaluator_.admits(change)) {
        return false;
    }
    change.violation += lateness_with(a, b) + lateness_with(b, a);
    if (!evaluator_.admits(change)) {
        return false;
    }
    write(a, b);
    write(b, a);
    return install(a, b, change);
}

// To before the customer who now stands at the position `gap`.
bool SegmentExchange::shift(const Segment& string, int gap) {
    if (!string.exists() || (gap >= string.begin && gap <= string.end)) {
        return false;
    }
    work_ += 4;
    const Route& route = *string.route;
    const Segment place{string.slot, &route, gap, gap};
    CostDelta change{
        usage_with(string, place).length + usage_with(place, string).length - 2 * route.length(),
        -route.violation()};
    if (!evaluator_.admits(change)) {
        return false;
    }
    const int begin = std::min(gap, string.begin);
    const int end = std::max(gap, string.end);
    customers_.assign(route.customers().begin(), route.customers().end());
    const std::span changed = std::span(customers_).subspan(begin, end - begin);
    std::ranges::rotate(
        changed, changed.begin() + ((gap < string.begin ? string.begin : string.end) - begin));
    work_ += changed.size();
    change.violation +=
        instance_.violation({route.length() + change.length, route.load(), route.usage().service}) +
        instance_.schedule().violation(spliced_warp(instance_, route, begin, changed, route, end));
    if (!evaluator_.admits(change)) {
        return false;
    }
    replacement_.set(string.slot, customers_);
    return install(string, place, change);
}

void SegmentExchange::write(const Segment& out, const Segment& in) {
    const std::span<const int> kept = out.route->customers();
    customers_.assign(kept.begin(), kept.begin() + out.begin);
    customers_.insert(customers_.end(), in.customers().begin(), in.customers().end());
    customers_.insert(customers_.end(), kept.begin() + out.end, kept.end());
    replacement_.set(out.slot, customers_);
    work_ += customers_.size();
}

bool SegmentExchange::install(const Segment& a, const Segment& b, const CostDelta& predicted) {
    auto node = touched_.begin();
    for (const Segment& segment : {a, b}) {
        for (const int cut : {segment.begin, segment.end}) {
            *node++ = (*segment.route)[cut - 1];
            *node++ = (*segment.route)[cut];
        }
    }
    return replacement_.install(*solution_, evaluator_, predicted);
}

}  // namespace routing
