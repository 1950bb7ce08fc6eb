#include "routing/search/timed_route_editor.hpp"

#include <algorithm>

namespace routing {
namespace {

// Under narrow windows the only position for a customer may be far away. This share of the edits
// looks for it, as do all that have violation to repair.
constexpr double timed_far_scan_share = 0.1;
constexpr int timed_far_scan_routes = 200;

}  // namespace

TimedRouteEditor::TimedRouteEditor(Workspace& workspace)
    : workspace_(workspace),
      instance_(workspace.instance()),
      schedule_(instance_.schedule()),
      replacement_(workspace) {}

void TimedRouteEditor::open(const Solution& solution, const CostEvaluator& evaluator) {
    if (std::exchange(fixed_, solution.subproblem().fixed) != solution.subproblem().fixed) {
        route_totals_.clear();
    }
    resize(solution.size());
    for (int slot = 0; slot < slots_; ++slot) {
        if (route_totals_[slot].origin != solution.shared(slot)) {
            enter(slot, solution.shared(slot));
        }
    }
    solution_ = &solution;
    evaluator_ = evaluator;
    delta_ = {};
    max_vehicles_ = evaluator.new_routes ? workspace_.max_vehicles(solution) : 0;
    retired_ = nowhere;
    scans_far_routes_ = workspace_.totals(solution).violation > 0 ||
                        workspace_.random().chance(timed_far_scan_share);
}

void TimedRouteEditor::resize(int slots) {
    slots_ = slots;
    route_totals_.resize(slots + 1);
    arcs_.resize(first_arc(slots) + 1);
    route_totals_.back() = {};
    arcs_.back() = {schedule_.opening(), schedule_.closing(), 0, depot, depot, nowhere, slots};
}

void TimedRouteEditor::enter(int slot, const SharedRoute& route) {
    const int size = route->size();
    int previous = nowhere;
    for (int position = 0; position <= size; ++position) {
        const int from = (*route)[position - 1];
        const int number = position > 0 ? from : first_arc(slot);
        arcs_[number] = {
            route->progress(position - 1),
            route->deadline(position),
            position < size ? route->prefix(position).arc : instance_.distance(from, depot),
            from,
            (*route)[position],
            std::exchange(previous, number),
            slot < fixed_ ? nowhere : slot};
    }
    route_totals_[slot] = {route, route->usage(), route->violation(), size};
    work_ += size;
}

bool TimedRouteEditor::commit(Solution& solution) {
    for (const int slot : edited_slots_) {
        customers_.clear();
        for (int at = arcs_[first_arc(slot)].to; at != depot; at = arcs_[at].to) {
            customers_.push_back(at);
        }
        if (slot >= solution.size() ||
            !std::ranges::equal(customers_, solution[slot].customers())) {
            replacement_.set(slot, customers_);
            work_ += customers_.size();
        }
    }
    discard();
    return replacement_.install(solution, evaluator_, delta_);
}

// The next opening reads the edited routes again.
void TimedRouteEditor::discard() {
    edited_slots_.clear();
    cuts_.clear();
}

inline void TimedRouteEditor::link(int number, int to) {
    Arc& arc = arcs_[number];
    arc.to = to;
    arc.length = instance_.distance(arc.from, to);
    arcs_[to].previous = number;  // The depot's entry is there to be written to.
}

// After the arcs from `first` to `last` have changed.
void TimedRouteEditor::retime(int first, int last) {
    Arc* const arcs = arcs_.data();
    const bool may_stop = !schedule_.limits_waiting();  // Durations change all along the route.
    for (const Arc* arc = &arcs[first]; arc->to != depot; arc = &arcs[arc->to], ++work_) {
        const Progress progress = schedule_.after(arc->progress, arc->length, arc->to);
        const Progress old = std::exchange(arcs[arc->to].progress, progress);
        if (may_stop && progress.departure == old.departure && progress.warp == old.warp &&
            arc->to != last) {
            break;
        }
    }
    Arc* arc = &arcs[last];
    arc->deadline = arc->to == depot
                        ? schedule_.closing()
                        : schedule_.before(arcs[arc->to].deadline, arcs[arc->to].length, arc->to);
    for (; arc->from != depot; arc = &arcs[arc->previous], ++work_) {
        const Deadline deadline = schedule_.before(arc->deadline, arc->length, arc->from);
        const Deadline old = std::exchange(arcs[arc->previous].deadline, deadline);
        if (may_stop && deadline.latest == old.latest && deadline.warp == old.warp &&
            arc->previous != first) {
            break;
        }
    }
}

inline void TimedRouteEditor::account(int number, const Usage& added, int customers) {
    const Arc& arc = arcs_[number];
    RouteTotals& sums = route_totals_[arc.slot];
    if (!std::exchange(sums.edited, true)) {
        sums.origin = {};
        edited_slots_.push_back(arc.slot);
    }
    delta_.vehicles += (sums.size == 0 ? 1 : 0) - (sums.size + customers == 0 ? 1 : 0);
    sums.size += customers;
    sums.usage = {sums.usage.length + added.length, sums.usage.load + added.load,
                  sums.usage.service + added.service};
    const double violation =
        instance_.violation(sums.usage) +
        schedule_.violation(schedule_.warp(arc.progress, arc.length, arc.deadline));
    delta_.length += added.length;
    delta_.violation += violation - std::exchange(sums.violation, violation);
}

void TimedRouteEditor::remove(int slot, int position, int count) {
    const Route& route = (*solution_)[slot];
    const int number = arcs_[route[position]].previous;
    Usage added{-arcs_[number].length};
    for (const int customer : route.customers().subspan(position, count)) {
        arcs_[customer].slot = nowhere;
        added.length -= arcs_[customer].length;
        added.load -= instance_.demand(customer);
        added.service -= instance_.service(customer);
    }
    link(number, arcs_[route[position + count - 1]].to);
    added.length += arcs_[number].length;
    retime(number, number);
    account(number, added, -count);
    cuts_.push_back(number);
    work_ += count;
}

void TimedRouteEditor::insert(int customer, int number) {
    const Arc replaced = arcs_[number];
    if (replaced.slot == slots_) {
        resize(slots_ + 1);
    }
    arcs_[customer].from = customer;
    arcs_[customer].slot = replaced.slot;
    link(customer, replaced.to);
    link(number, customer);
    retime(number, customer);
    account(customer,
            {arcs_[number].length + arcs_[customer].length - replaced.length,
             instance_.demand(customer), instance_.service(customer)},
            1);
}

[[gnu::always_inline]] inline void TimedRouteEditor::consider(int customer, int number,
                                                              Found& best) const {
    const Arc& arc = arcs_[number];
    const double arc_in = instance_.distance_to(customer, arc.from);
    const double arc_out = instance_.distance(customer, arc.to);
    const double detour = arc_in + arc_out - arc.length;
    if (detour >= best.cost) {
        return;
    }
    const RouteTotals& sums = route_totals_[arc.slot];
    const double warped =
        schedule_.warp(schedule_.after(arc.progress, arc_in, customer), arc_out, arc.deadline);
    const double added = instance_.violation({sums.usage.length + detour,
                                              sums.usage.load + instance_.demand(customer),
                                              sums.usage.service + instance_.service(customer)}) +
                         schedule_.violation(warped) - sums.violation;
    if (const double cost = detour + evaluator_.penalty_weight * added; cost < best.cost) {
        best = {number, cost, added <= 0};
    }
}

// Each bit of `overlooked` hides one partner.
void TimedRouteEditor::consider_nearby(int customer, std::uint64_t overlooked, Found& best) {
    const auto shown = [&](int partner) {
        return (std::exchange(overlooked, overlooked >> 1) & 1) == 0 &&
               arcs_[partner].slot != nowhere;
    };
    for (const int number : cuts_) {
        if (arcs_[number].slot != nowhere && arcs_[number].slot != retired_) {
            consider(customer, number, best);
        }
    }
    for (const int partner : schedule_.predecessors(customer)) {
        if (shown(partner)) {
            consider(customer, partner, best);
        }
    }
    for (const int partner : schedule_.successors(customer)) {
        if (shown(partner)) {
            consider(customer, arcs_[partner].previous, best);
        }
    }
    work_ += cuts_.size() + 2 * schedule_.successors(customer).size();
}

// Only the arcs at about the right time, on routes with room.
void TimedRouteEditor::consider_far_routes(int customer, Found& best) {
    const Window& window = schedule_.window(customer);
    const double first_departure = window.ready + instance_.service(customer);
    const Load most_load = instance_.problem().capacity - instance_.demand(customer);
    int slot = workspace_.random().between(fixed_, slots_ - 1);
    for (int left = std::min(timed_far_scan_routes, slots_ - fixed_); left > 0; --left) {
        slot = slot + 1 < slots_ ? slot + 1 : fixed_;
        int number = route_totals_[slot].usage.load <= most_load && slot != retired_
                         ? first_arc(slot)
                         : depot;
        for (; number != depot && arcs_[number].progress.departure <= window.due;
             number = arcs_[number].to, ++work_) {
            if (arcs_[number].deadline.latest >= first_departure) {
                consider(customer, number, best);
            }
        }
    }
}

void TimedRouteEditor::consider_route(int customer, int slot, Found& best) {
    if (slot == retired_) {
        return;
    }
    int number = first_arc(slot);
    do {
        consider(customer, number, best);
        number = arcs_[number].to;
    } while (number != depot);
    work_ += route_totals_[slot].size;
}

void TimedRouteEditor::consider_new_route(int customer, Found& best) {
    if (slots_ < max_vehicles_ && evaluator_.vehicle_cost + instance_.trip(customer) < best.cost) {
        Found alone;
        consider(customer, first_arc(slots_), alone);
        alone.cost += evaluator_.vehicle_cost;
        best = alone.cost < best.cost ? alone : best;
    }
}

bool TimedRouteEditor::insert_nearby(int customer, double bound, bool blink) {
    Found best{nowhere, bound + 1e-9 * (instance_.cost_scale() + std::abs(bound))};
    consider_nearby(customer, blink ? workspace_.random().next() : 0, best);
    if (scans_far_routes_ && !best.harmless) {
        consider_far_routes(customer, best);
    }
    consider_new_route(customer, best);
    if (best.arc != nowhere) {
        insert(customer, best.arc);
    }
    return best.arc != nowhere;
}

void TimedRouteEditor::insert_anywhere(int customer) {
    Found best;
    consider_nearby(customer, 0, best);
    const bool fits = best.harmless;
    consider_new_route(customer, best);
    if (!fits && !(best.arc != nowhere && workspace_.host().expired())) {
        for (int slot = fixed_; slot < slots_; ++slot) {
            consider_route(customer, slot, best);
        }
    }
    insert(customer, best.arc);
}

}  // namespace routing
