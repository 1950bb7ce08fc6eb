#include "routing/balance/segment_neighbours.hpp"

#include <algorithm>

namespace routing {
namespace {

constexpr int longest_string = 2;
// Only moves on the longest route can shorten it. Scanning all the other customers
// would spend a large instance's time on small savings, which the annealing finds faster.
constexpr double other_customers = 4;

}  // namespace

void offer_if_wanted(const Workspace& workspace, const Solution& solution) {
    const Totals& totals = workspace.totals(solution);
    const std::array objectives = objectives_of(totals);
    if (totals.violation == 0 && workspace.host().wanted(objectives.data())) {
        workspace.host().offer(solution, objectives.data());
    }
}

std::uint64_t SegmentNeighbours::offer(const Solution& solution, std::size_t nearest) {
    const Instance& instance = workspace_.instance();
    solution_ = &solution;
    totals_ = workspace_.totals(solution);
    work_ = 0;
    if (totals_.violation > 0) {
        return work_;
    }
    const Index& index = workspace_.index(solution);
    const Longest longest(solution);
    const VehicleType* spare = workspace_.spare_type(solution);
    if (spare != nullptr) {
        empty_ = workspace_.make(*spare, {});
    }
    const double share = other_customers / instance.customers();
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        const Visit& visit = index[customer];
        if (visit.slot == nowhere ||
            (visit.slot != longest.slots[0] && !workspace_.random().chance(share))) {
            continue;
        }
        if (workspace_.host().expired()) {
            break;
        }
        const auto near = instance.neighbours(customer);
        for (const Neighbour& neighbour : near.first(std::min(nearest, near.size()))) {
            if (const int slot = index[neighbour.customer].slot;
                slot != visit.slot && slot != nowhere) {
                join(visit, index[neighbour.customer], longest);
            }
        }
        if (spare != nullptr) {
            for (const int end : {visit.position + 1, solution[visit.slot].size()}) {
                consider({visit.slot, visit.position, end}, {solution.size(), 0, 0}, longest);
            }
        }
    }
    return work_;
}

// Tries the exchanges after which the moved customer directly follows or precedes the host.
void SegmentNeighbours::join(const Visit& moved, const Visit& host, const Longest& longest) {
    const int from = moved.position;
    const int to = host.position;
    const int from_size = route(moved.slot).size();
    const int to_size = route(host.slot).size();
    for (int given = 1; given <= longest_string; ++given) {
        for (int taken = 0; taken <= longest_string; ++taken) {
            if (from + given <= from_size && to + taken < to_size) {
                consider({moved.slot, from, from + given}, {host.slot, to + 1, to + 1 + taken},
                         longest);
            }
            if (from + 1 >= given && to >= taken) {
                consider({moved.slot, from + 1 - given, from + 1}, {host.slot, to - taken, to},
                         longest);
            }
        }
    }
    consider({moved.slot, from, from_size}, {host.slot, to + 1, to_size}, longest);
}

void SegmentNeighbours::consider(Segment a, Segment b, const Longest& longest) {
    ++work_;
    const Instance& instance = workspace_.instance();
    const RouteValue first = value_of(instance, route(a.slot).type(), pieces_with(a, b));
    if (first.violation > 0) {
        return;
    }
    const RouteValue second = value_of(instance, route(b.slot).type(), pieces_with(b, a));
    const std::array objectives{
        totals_.cost + (first.cost - route(a.slot).value().cost) +
            (second.cost - route(b.slot).value().cost),
        std::max({first.workload, second.workload, longest.without(a.slot, b.slot)})};
    if ((objectives[0] >= totals_.cost && objectives[1] >= totals_.longest) ||
        second.violation > 0 || !workspace_.host().wanted(objectives.data())) {
        return;
    }
    neighbour_ = *solution_;
    build(a, b);
    build(b, a);
    workspace_.drop_empty_routes(neighbour_);
    offer_if_wanted(workspace_, neighbour_);
}

std::array<Piece, 3> SegmentNeighbours::pieces_with(Segment gap, Segment filling) const {
    const Route& host = route(gap.slot);
    return {{{&host, 0, gap.begin},
             {&route(filling.slot), filling.begin, filling.end},
             {&host, gap.end, host.size()}}};
}

void SegmentNeighbours::build(Segment gap, Segment filling) {
    list_customers(pieces_with(gap, filling), customers_);
    work_ += customers_.size();
    if (gap.slot < solution_->size()) {
        workspace_.replace(neighbour_, gap.slot, customers_);
    } else {
        workspace_.append(neighbour_, workspace_.make(empty_->type(), customers_));
    }
}

}  // namespace routing
