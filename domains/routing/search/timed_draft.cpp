#include "routing/search/timed_draft.hpp"

#include <algorithm>

namespace routing {
namespace {

// Under narrow windows the only place for a customer may be far away. This share of the drafts
// looks for it, as do all that have violation to repair.
constexpr double timed_afar_share = 0.1;
constexpr int timed_afar_routes = 200;

}  // namespace

TimedDraft::TimedDraft(Workspace& workspace)
    : workspace_(workspace),
      instance_(workspace.instance()),
      schedule_(instance_.schedule()),
      rewrite_(workspace) {}

void TimedDraft::open(const Solution& solution, const Terms& terms) {
    if (std::exchange(fixed_, solution.confinement().fixed) != solution.confinement().fixed) {
        tallies_.clear();
    }
    resize(solution.size());
    for (int slot = 0; slot < slots_; ++slot) {
        if (tallies_[slot].origin != solution.shared(slot)) {
            enter(slot, solution.shared(slot));
        }
    }
    solution_ = &solution;
    terms_ = terms;
    change_ = {};
    max_vehicles_ = terms.new_routes ? workspace_.max_vehicles(solution) : 0;
    retired_ = nowhere;
    looks_afar_ =
        workspace_.totals(solution).violation > 0 || workspace_.random().chance(timed_afar_share);
}

void TimedDraft::resize(int slots) {
    slots_ = slots;
    tallies_.resize(slots + 1);
    legs_.resize(first_leg(slots) + 1);
    tallies_.back() = {};
    legs_.back() = {schedule_.opening(), schedule_.closing(), 0, depot, depot, nowhere, slots};
}

void TimedDraft::enter(int slot, const SharedRoute& route) {
    const int size = route->size();
    int previous = nowhere;
    for (int position = 0; position <= size; ++position) {
        const int from = (*route)[position - 1];
        const int number = position > 0 ? from : first_leg(slot);
        legs_[number] = {
            route->progress(position - 1),
            route->deadline(position),
            position < size ? route->prefix(position).leg : instance_.distance(from, depot),
            from,
            (*route)[position],
            std::exchange(previous, number),
            slot < fixed_ ? nowhere : slot};
    }
    tallies_[slot] = {route, route->usage(), route->violation(), size};
    work_ += size;
}

bool TimedDraft::commit(Solution& solution) {
    for (const int slot : edited_slots_) {
        customers_.clear();
        for (int at = legs_[first_leg(slot)].to; at != depot; at = legs_[at].to) {
            customers_.push_back(at);
        }
        if (slot >= solution.size() ||
            !std::ranges::equal(customers_, solution[slot].customers())) {
            rewrite_.set(slot, customers_);
            work_ += customers_.size();
        }
    }
    discard();
    return rewrite_.install(solution, terms_);
}

// The next opening reads the edited routes again.
void TimedDraft::discard() {
    edited_slots_.clear();
    cuts_.clear();
}

inline void TimedDraft::link(int number, int to) {
    Leg& leg = legs_[number];
    leg.to = to;
    leg.length = instance_.distance(leg.from, to);
    legs_[to].previous = number;  // The depot's entry is there to be written to.
}

// After the legs from `first` to `last` have changed.
void TimedDraft::retime(int first, int last) {
    Leg* const legs = legs_.data();
    const bool may_stop = !schedule_.limits_waiting();  // Durations change all along the route.
    for (const Leg* leg = &legs[first]; leg->to != depot; leg = &legs[leg->to], ++work_) {
        const Progress progress = schedule_.after(leg->progress, leg->length, leg->to);
        const Progress old = std::exchange(legs[leg->to].progress, progress);
        if (may_stop && progress.departure == old.departure && progress.warp == old.warp &&
            leg->to != last) {
            break;
        }
    }
    Leg* leg = &legs[last];
    leg->deadline = leg->to == depot
                        ? schedule_.closing()
                        : schedule_.before(legs[leg->to].deadline, legs[leg->to].length, leg->to);
    for (; leg->from != depot; leg = &legs[leg->previous], ++work_) {
        const Deadline deadline = schedule_.before(leg->deadline, leg->length, leg->from);
        const Deadline old = std::exchange(legs[leg->previous].deadline, deadline);
        if (may_stop && deadline.latest == old.latest && deadline.warp == old.warp &&
            leg->previous != first) {
            break;
        }
    }
}

inline void TimedDraft::account(int number, const Usage& added, int customers) {
    const Leg& leg = legs_[number];
    Tally& tally = tallies_[leg.slot];
    if (!std::exchange(tally.edited, true)) {
        tally.origin = {};
        edited_slots_.push_back(leg.slot);
    }
    change_.vehicles += (tally.size == 0 ? 1 : 0) - (tally.size + customers == 0 ? 1 : 0);
    tally.size += customers;
    tally.usage = {tally.usage.length + added.length, tally.usage.load + added.load,
                   tally.usage.service + added.service};
    const double violation =
        instance_.violation(tally.usage) +
        schedule_.violation(schedule_.warp(leg.progress, leg.length, leg.deadline));
    change_.length += added.length;
    change_.violation += violation - std::exchange(tally.violation, violation);
}

void TimedDraft::remove(int slot, int position, int count) {
    const Route& route = (*solution_)[slot];
    const int number = legs_[route[position]].previous;
    Usage added{-legs_[number].length};
    for (const int customer : route.customers().subspan(position, count)) {
        legs_[customer].slot = nowhere;
        added.length -= legs_[customer].length;
        added.load -= instance_.demand(customer);
        added.service -= instance_.service(customer);
    }
    link(number, legs_[route[position + count - 1]].to);
    added.length += legs_[number].length;
    retime(number, number);
    account(number, added, -count);
    cuts_.push_back(number);
    work_ += count;
}

void TimedDraft::insert(int customer, int number) {
    const Leg replaced = legs_[number];
    if (replaced.slot == slots_) {
        resize(slots_ + 1);
    }
    legs_[customer].from = customer;
    legs_[customer].slot = replaced.slot;
    link(customer, replaced.to);
    link(number, customer);
    retime(number, customer);
    account(customer,
            {legs_[number].length + legs_[customer].length - replaced.length,
             instance_.demand(customer), instance_.service(customer)},
            1);
}

[[gnu::always_inline]] inline void TimedDraft::consider(int customer, int number,
                                                        Found& best) const {
    const Leg& leg = legs_[number];
    const double leg_in = instance_.distance_to(customer, leg.from);
    const double leg_out = instance_.distance(customer, leg.to);
    const double detour = leg_in + leg_out - leg.length;
    if (detour >= best.cost) {
        return;
    }
    const Tally& tally = tallies_[leg.slot];
    const double warped =
        schedule_.warp(schedule_.after(leg.progress, leg_in, customer), leg_out, leg.deadline);
    const double added = instance_.violation({tally.usage.length + detour,
                                              tally.usage.load + instance_.demand(customer),
                                              tally.usage.service + instance_.service(customer)}) +
                         schedule_.violation(warped) - tally.violation;
    if (const double cost = detour + terms_.price * added; cost < best.cost) {
        best = {number, cost, added <= 0};
    }
}

// Each bit of `overlooked` hides one partner.
void TimedDraft::consider_nearby(int customer, std::uint64_t overlooked, Found& best) {
    const auto shown = [&](int partner) {
        return (std::exchange(overlooked, overlooked >> 1) & 1) == 0 &&
               legs_[partner].slot != nowhere;
    };
    for (const int number : cuts_) {
        if (legs_[number].slot != nowhere && legs_[number].slot != retired_) {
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
            consider(customer, legs_[partner].previous, best);
        }
    }
    work_ += cuts_.size() + 2 * schedule_.successors(customer).size();
}

// Only the legs at about the right time, on routes with room.
void TimedDraft::consider_afar(int customer, Found& best) {
    const Window& window = schedule_.window(customer);
    const double first_departure = window.ready + instance_.service(customer);
    const Load most_load = instance_.problem().capacity - instance_.demand(customer);
    int slot = workspace_.random().between(fixed_, slots_ - 1);
    for (int left = std::min(timed_afar_routes, slots_ - fixed_); left > 0; --left) {
        slot = slot + 1 < slots_ ? slot + 1 : fixed_;
        int number =
            tallies_[slot].usage.load <= most_load && slot != retired_ ? first_leg(slot) : depot;
        for (; number != depot && legs_[number].progress.departure <= window.due;
             number = legs_[number].to, ++work_) {
            if (legs_[number].deadline.latest >= first_departure) {
                consider(customer, number, best);
            }
        }
    }
}

void TimedDraft::consider_route(int customer, int slot, Found& best) {
    if (slot == retired_) {
        return;
    }
    int number = first_leg(slot);
    do {
        consider(customer, number, best);
        number = legs_[number].to;
    } while (number != depot);
    work_ += tallies_[slot].size;
}

void TimedDraft::consider_new_route(int customer, Found& best) {
    if (slots_ < max_vehicles_ && terms_.vehicle_cost + instance_.trip(customer) < best.cost) {
        Found alone;
        consider(customer, first_leg(slots_), alone);
        alone.cost += terms_.vehicle_cost;
        best = alone.cost < best.cost ? alone : best;
    }
}

bool TimedDraft::insert_nearby(int customer, double bound, bool blink) {
    Found best{nowhere, bound + 1e-9 * (instance_.cost_scale() + std::abs(bound))};
    consider_nearby(customer, blink ? workspace_.random().next() : 0, best);
    if (looks_afar_ && !best.harmless) {
        consider_afar(customer, best);
    }
    consider_new_route(customer, best);
    if (best.leg != nowhere) {
        insert(customer, best.leg);
    }
    return best.leg != nowhere;
}

void TimedDraft::insert_anywhere(int customer) {
    Found best;
    consider_nearby(customer, 0, best);
    const bool fits = best.harmless;
    consider_new_route(customer, best);
    if (!fits && !(best.leg != nowhere && workspace_.host().expired())) {
        for (int slot = fixed_; slot < slots_; ++slot) {
            consider_route(customer, slot, best);
        }
    }
    insert(customer, best.leg);
}

}  // namespace routing
