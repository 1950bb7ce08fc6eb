#include "routing/search/draft.hpp"

#include <algorithm>
#include <array>

namespace routing {
namespace {

constexpr int scanned_neighbours = 16;
constexpr int work_per_scan = 8;

// Some drafts also look at the routes with room, for a customer that is dear to insert nearby.
constexpr double afar_share = 0.25;
constexpr double dear = 1;  // In typical legs.
constexpr int afar_routes = 4;
constexpr int short_route = 16;

}  // namespace

Draft::Draft(Workspace& workspace)
    : workspace_(workspace),
      instance_(workspace.instance()),
      rewrite_(workspace),
      saved_nodes_(instance_.customers() + 2),
      saved_visits_(saved_nodes_.size()) {}

void Draft::open(const Solution& solution, const Terms& terms) {
    solution_ = &solution;
    index_ = &workspace_.index(solution);
    visits_ = index_->visits_.data();
    tallies_ = index_->tallies_.data();
    terms_ = terms;
    change_ = {};
    max_vehicles_ = terms.new_routes ? workspace_.max_vehicles(solution) : 0;
    retired_ = nowhere;
    looks_afar_ = workspace_.random().chance(afar_share);
    index_->scan_.set_prices({static_cast<float>(std::min(terms.price, 1e30)),
                              static_cast<float>(std::min(terms.excess_price, 1e30)),
                              static_cast<float>(std::min(terms.ceiling, 1e30))});
}

bool Draft::commit(Solution& solution) {
    if (differs()) {
        for (const int slot : edited_slots_) {
            customers_.clear();
            for (int customer = tallies_[slot].first; customer != depot;
                 customer = visits_[customer].next) {
                customers_.push_back(customer);
            }
            work_ += customers_.size();
            if (slot >= solution.size() ||
                !std::ranges::equal(customers_, solution[slot].customers())) {
                rewrite_.set(slot, customers_);
            }
        }
    }
    discard();
    return rewrite_.install(solution, terms_);
}

void Draft::discard() {
    for (int at = 0; at < saved_; ++at) {
        visits_[saved_nodes_[at]] = saved_visits_[at];
    }
    for (const int slot : edited_slots_) {
        if (slot < solution_->size()) {
            index_->tally(slot, (*solution_)[slot]);
        }
    }
    index_->tallies_.resize(solution_->size());
    index_->scan_.ignore_all();
    saved_ = 0;
    edited_slots_.clear();
}

bool Draft::differs() const {
    bool differ = false;
    for (int at = 0; at < saved_; ++at) {
        const Visit& now = visits_[saved_nodes_[at]];
        const Visit& before = saved_visits_[at];
        differ |= saved_nodes_[at] != depot &&
                  (now.previous != before.previous || before.slot == nowhere);
    }
    return differ;
}

// Writes to the depot's visit are harmless, which spares a branch that is hard to predict.
inline Visit& Draft::edit(int customer) {
    Visit& visit = visits_[customer];
    saved_nodes_[saved_] = customer;
    saved_visits_[saved_] = visit;
    saved_ += 1 - std::exchange(visit.saved, 1);
    return visit;
}

// Both ends must have been given to `edit`. Returns the leg's length.
[[gnu::always_inline]] inline double Draft::link(int slot, int from, int to) {
    const double leg = instance_.distance(from, to);
    Index::Tally& tally = tallies_[slot];
    index_->join(from, to, leg);
    tally.first = from == depot ? to : tally.first;
    tally.last = to == depot ? from : tally.last;
    std::uint16_t& watch = *(from == depot ? &tally.watch : &visits_[from].watch);
    watch = index_->scan_.watch(watch, slot, from, to, leg);
    return leg;
}

[[gnu::always_inline]] inline void Draft::account(int slot, const Usage& added, int customers) {
    Index::Tally& tally = tallies_[slot];
    if (!tally.edited) {
        tally.edited = true;
        edited_slots_.push_back(slot);
    }
    change_.vehicles += (tally.size == 0 ? 1 : 0) - (tally.size + customers == 0 ? 1 : 0);
    tally.size += customers;
    change_.excess += terms_.added_excess(tally.usage.length, tally.usage.length + added.length);
    tally.usage.length += added.length;
    tally.usage.load += added.load;
    tally.usage.service += added.service;
    index_->scan_.set_usage(slot, tally.usage);
    const double violation = instance_.violation(tally.usage);
    change_.length += added.length;
    change_.violation += violation - std::exchange(tally.violation, violation);
}

inline int Draft::next_of(Place place) const {
    return *(place.previous == depot ? &tallies_[place.slot].first : &visits_[place.previous].next);
}

inline double Draft::leg_of(Place place) const {
    const int first = tallies_[place.slot].first;
    return place.previous != depot ? visits_[place.previous].leg_out
           : first != depot        ? visits_[first].leg_in
                                   : 0;
}

// The legs at the depot are often long, so neighbour lists do not reveal them.
inline void Draft::watch_ends(int slot) {
    Index::Tally& tally = tallies_[slot];
    if (tally.first != depot) {
        PlaceScan& scan = index_->scan_;
        Visit& last = edit(tally.last);
        tally.watch =
            scan.watch(tally.watch, slot, depot, tally.first, visits_[tally.first].leg_in);
        last.watch = scan.watch(last.watch, slot, tally.last, depot, last.leg_out);
    }
}

void Draft::remove(int slot, int position, int count) {
    const auto string = (*solution_)[slot].customers().subspan(position, count);
    const int before = visits_[string.front()].previous;
    const int after = visits_[string.back()].next;
    Usage added{-visits_[string.front()].leg_in};
    for (const int customer : string) {
        Visit& visit = edit(customer);
        visit.slot = nowhere;
        index_->scan_.ignore(std::exchange(visit.watch, 0));
        added.length -= visit.leg_out;
        added.load -= instance_.demand(customer);
        added.service -= instance_.service(customer);
    }
    edit(before);
    edit(after);
    added.length += link(slot, before, after);
    if (!edited(slot)) {
        watch_ends(slot);
    }
    account(slot, added, -count);
    work_ += count;
}

void Draft::retire(int slot) {
    retired_ = slot;
    index_->scan_.ignore(tallies_[slot].watch);
}

inline Draft::Found Draft::find_nearby(int customer, bool blink) {
    work_ += work_per_scan;
    const auto draws = static_cast<std::uint32_t>(workspace_.random().next());
    return index_->scan_.cheapest(visits_, {customer, scanned_neighbours, draws, blink});
}

inline double Draft::detour(int customer, Place place) const {
    return instance_.distance_to(customer, place.previous) +
           instance_.distance(customer, next_of(place)) - leg_of(place);
}

inline double Draft::added_violation(int customer, int slot, double detour) const {
    const Index::Tally& tally = tallies_[slot];
    return instance_.violation({tally.usage.length + detour,
                                tally.usage.load + instance_.demand(customer),
                                tally.usage.service + instance_.service(customer)}) -
           tally.violation;
}

inline void Draft::consider(int customer, Place place, Found& best) const {
    const double added = detour(customer, place);
    if (added < best.cost) {
        const double length = tallies_[place.slot].usage.length;
        const double cost = terms_.cost({added, added_violation(customer, place.slot, added), 0,
                                         terms_.added_excess(length, length + added)});
        if (cost < best.cost) {
            best = {place, cost};
        }
    }
}

inline void Draft::consider_new_route(int customer, Found& best) const {
    if (slots() < max_vehicles_ && terms_.vehicle_cost + instance_.trip(customer) < best.cost) {
        const Usage usage{instance_.trip(customer), instance_.demand(customer),
                          instance_.service(customer)};
        const double cost = terms_.cost(
            {usage.length, instance_.violation(usage), 1, terms_.added_excess(0, usage.length)});
        if (cost < best.cost) {
            best = {{slots(), depot}, cost};
        }
    }
}

void Draft::consider_route(int customer, int slot, Found& best) {
    int previous = depot;
    do {
        consider(customer, {slot, previous}, best);
        previous = next_of({slot, previous});
    } while (previous != depot);
    work_ += tallies_[slot].size;
}

void Draft::consider_routes_with_room(int customer, Found& best) {
    constexpr int window = 64;
    const int fixed = solution_->confinement().fixed;
    const int free = slots() - fixed;
    const auto demand = static_cast<float>(instance_.demand(customer));
    const auto service = static_cast<float>(instance_.service(customer));
    std::array<int, window> roomy;
    int count = 0;
    int slot = fixed + workspace_.random().below(free);
    for (int left = std::min(free, window); left > 0; --left) {
        const PlaceScan::Margins& margins = index_->scan_.margins(slot);
        roomy[count] = slot;
        count += std::max(margins.load + demand, margins.duration + service) <= 0 ? 1 : 0;
        slot = slot + 1 < fixed + free ? slot + 1 : fixed;
    }
    work_ += work_per_scan;
    for (int at = 0, left = afar_routes; at < count && left > 0; ++at) {
        const Index::Tally& tally = tallies_[roomy[at]];
        if (tally.edited) {
            continue;
        }
        --left;
        if (tally.size <= short_route) {
            consider_route(customer, roomy[at], best);
        } else {
            consider(customer, {roomy[at], depot}, best);
            consider(customer, {roomy[at], tally.last}, best);
        }
    }
}

void Draft::consider_all_routes(int customer, Found& best) {
    for (int slot = solution_->confinement().fixed; slot < slots(); ++slot) {
        if (slot != retired_ && terms_.price * added_violation(customer, slot, 0) < best.cost) {
            consider_route(customer, slot, best);
        }
    }
    work_ += slots();
}

void Draft::insert(int customer, Place place) {
    if (place.slot == slots()) {
        index_->tallies_.emplace_back();
        tallies_ = index_->tallies_.data();
        index_->scan_.resize(slots());
    }
    const int next = next_of(place);
    const double replaced = leg_of(place);
    edit(place.previous);
    edit(next);
    edit(customer).slot = place.slot;
    const double leg_in = link(place.slot, place.previous, customer);
    const double leg_out = link(place.slot, customer, next);
    account(place.slot,
            {leg_in + leg_out - replaced, instance_.demand(customer), instance_.service(customer)},
            1);
}

bool Draft::insert_nearby(int customer, double bound, bool blink) {
    Found best = find_nearby(customer, blink);
    // The scan is rough, so a place at the bound passes. The draft's own sums are exact.
    bound += 1e-4 * (instance_.cost_scale() + std::abs(bound));
    if (best.cost > bound) {
        best = {{}, bound};
    }
    if (looks_afar_ && best.cost > dear * instance_.cost_scale()) {
        consider_routes_with_room(customer, best);
    }
    consider_new_route(customer, best);
    if (best.place.slot == nowhere) {
        return false;
    }
    insert(customer, best.place);
    return true;
}

void Draft::insert_on(int customer, int slot) {
    Found best{{slot, depot}};
    consider_route(customer, slot, best);
    insert(customer, best.place);
}

void Draft::insert_anywhere(int customer) {
    Found best = find_nearby(customer, false);
    const bool found = best.place.slot != nowhere;
    const bool fits =
        found && added_violation(customer, best.place.slot, detour(customer, best.place)) <= 0;
    consider_new_route(customer, best);
    if (!fits && !(best.place.slot != nowhere && workspace_.host().expired())) {
        consider_all_routes(customer, best);
    }
    insert(customer, best.place);
}

}  // namespace routing
