#include "routing/search/route_editor.hpp"

#include <algorithm>
#include <array>

namespace routing {
namespace {

constexpr int scanned_neighbours = 16;
constexpr int work_per_scan = 8;

// Some edits also look at the routes with room, for a customer that is costly to insert nearby.
constexpr double far_scan_share = 0.25;
constexpr double costly = 1;  // In typical arcs.
constexpr int far_scan_routes = 4;
constexpr int short_route = 16;

}  // namespace

RouteEditor::RouteEditor(Workspace& workspace)
    : workspace_(workspace),
      instance_(workspace.instance()),
      replacement_(workspace),
      saved_nodes_(instance_.customers() + 2),
      saved_visits_(saved_nodes_.size()) {}

void RouteEditor::open(const Solution& solution, const CostEvaluator& evaluator) {
    solution_ = &solution;
    index_ = &workspace_.index(solution);
    visits_ = index_->visits_.data();
    route_totals_ = index_->route_totals_.data();
    evaluator_ = evaluator;
    delta_ = {};
    max_vehicles_ = evaluator.new_routes ? workspace_.max_vehicles(solution) : 0;
    retired_ = nowhere;
    scans_far_routes_ = workspace_.random().chance(far_scan_share);
    index_->scan_.set_weights({static_cast<float>(std::min(evaluator.penalty_weight, 1e30)),
                               static_cast<float>(std::min(evaluator.excess_weight, 1e30)),
                               static_cast<float>(std::min(evaluator.ceiling, 1e30))});
}

bool RouteEditor::commit(Solution& solution) {
    if (differs()) {
        for (const int slot : edited_slots_) {
            customers_.clear();
            for (int customer = route_totals_[slot].first; customer != depot;
                 customer = visits_[customer].next) {
                customers_.push_back(customer);
            }
            work_ += customers_.size();
            if (slot >= solution.size() ||
                !std::ranges::equal(customers_, solution[slot].customers())) {
                replacement_.set(slot, customers_);
            }
        }
    }
    discard();
    return replacement_.install(solution, evaluator_, delta_);
}

void RouteEditor::discard() {
    for (int at = 0; at < saved_; ++at) {
        visits_[saved_nodes_[at]] = saved_visits_[at];
    }
    for (const int slot : edited_slots_) {
        if (slot < solution_->size()) {
            index_->sums(slot, (*solution_)[slot]);
        }
    }
    index_->route_totals_.resize(solution_->size());
    index_->scan_.ignore_all();
    saved_ = 0;
    edited_slots_.clear();
}

bool RouteEditor::differs() const {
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
inline Visit& RouteEditor::edit(int customer) {
    Visit& visit = visits_[customer];
    saved_nodes_[saved_] = customer;
    saved_visits_[saved_] = visit;
    saved_ += 1 - std::exchange(visit.saved, 1);
    return visit;
}

// Both ends must have been given to `edit`. Returns the arc's length.
[[gnu::always_inline]] inline double RouteEditor::link(int slot, int from, int to) {
    const double arc = instance_.distance(from, to);
    Index::RouteTotals& sums = route_totals_[slot];
    index_->join(from, to, arc);
    sums.first = from == depot ? to : sums.first;
    sums.last = to == depot ? from : sums.last;
    std::uint16_t& watch = *(from == depot ? &sums.watch : &visits_[from].watch);
    watch = index_->scan_.watch(watch, slot, from, to, arc);
    return arc;
}

[[gnu::always_inline]] inline void RouteEditor::account(int slot, const Usage& added,
                                                        int customers) {
    Index::RouteTotals& sums = route_totals_[slot];
    if (!sums.edited) {
        sums.edited = true;
        edited_slots_.push_back(slot);
    }
    delta_.vehicles += (sums.size == 0 ? 1 : 0) - (sums.size + customers == 0 ? 1 : 0);
    sums.size += customers;
    delta_.excess += evaluator_.added_excess(sums.usage.length, sums.usage.length + added.length);
    sums.usage.length += added.length;
    sums.usage.load += added.load;
    sums.usage.service += added.service;
    index_->scan_.set_usage(slot, sums.usage);
    const double violation = instance_.violation(sums.usage);
    delta_.length += added.length;
    delta_.violation += violation - std::exchange(sums.violation, violation);
}

inline int RouteEditor::next_of(InsertionPosition place) const {
    return *(place.previous == depot ? &route_totals_[place.slot].first
                                     : &visits_[place.previous].next);
}

inline double RouteEditor::arc_of(InsertionPosition place) const {
    const int first = route_totals_[place.slot].first;
    return place.previous != depot ? visits_[place.previous].arc_out
           : first != depot        ? visits_[first].arc_in
                                   : 0;
}

// The arcs at the depot are often long, so neighbour lists do not reveal them.
inline void RouteEditor::watch_ends(int slot) {
    Index::RouteTotals& sums = route_totals_[slot];
    if (sums.first != depot) {
        InsertionScan& scan = index_->scan_;
        Visit& last = edit(sums.last);
        sums.watch = scan.watch(sums.watch, slot, depot, sums.first, visits_[sums.first].arc_in);
        last.watch = scan.watch(last.watch, slot, sums.last, depot, last.arc_out);
    }
}

void RouteEditor::remove(int slot, int position, int count) {
    const auto string = (*solution_)[slot].customers().subspan(position, count);
    const int before = visits_[string.front()].previous;
    const int after = visits_[string.back()].next;
    Usage added{-visits_[string.front()].arc_in};
    for (const int customer : string) {
        Visit& visit = edit(customer);
        visit.slot = nowhere;
        index_->scan_.ignore(std::exchange(visit.watch, 0));
        added.length -= visit.arc_out;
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

void RouteEditor::retire(int slot) {
    retired_ = slot;
    index_->scan_.ignore(route_totals_[slot].watch);
}

inline RouteEditor::Found RouteEditor::find_nearby(int customer, bool blink) {
    work_ += work_per_scan;
    const auto draws = static_cast<std::uint32_t>(workspace_.random().next());
    return index_->scan_.cheapest(visits_, {customer, scanned_neighbours, draws, blink});
}

inline double RouteEditor::detour(int customer, InsertionPosition place) const {
    return instance_.distance_to(customer, place.previous) +
           instance_.distance(customer, next_of(place)) - arc_of(place);
}

inline double RouteEditor::added_violation(int customer, int slot, double detour) const {
    const Index::RouteTotals& sums = route_totals_[slot];
    return instance_.violation({sums.usage.length + detour,
                                sums.usage.load + instance_.demand(customer),
                                sums.usage.service + instance_.service(customer)}) -
           sums.violation;
}

inline void RouteEditor::consider(int customer, InsertionPosition place, Found& best) const {
    const double added = detour(customer, place);
    if (added < best.cost) {
        const double length = route_totals_[place.slot].usage.length;
        const double cost = evaluator_.cost({added, added_violation(customer, place.slot, added), 0,
                                             evaluator_.added_excess(length, length + added)});
        if (cost < best.cost) {
            best = {place, cost};
        }
    }
}

inline void RouteEditor::consider_new_route(int customer, Found& best) const {
    if (slots() < max_vehicles_ && evaluator_.vehicle_cost + instance_.trip(customer) < best.cost) {
        const Usage usage{instance_.trip(customer), instance_.demand(customer),
                          instance_.service(customer)};
        const double cost = evaluator_.cost({usage.length, instance_.violation(usage), 1,
                                             evaluator_.added_excess(0, usage.length)});
        if (cost < best.cost) {
            best = {{slots(), depot}, cost};
        }
    }
}

void RouteEditor::consider_route(int customer, int slot, Found& best) {
    int previous = depot;
    do {
        consider(customer, {slot, previous}, best);
        previous = next_of({slot, previous});
    } while (previous != depot);
    work_ += route_totals_[slot].size;
}

void RouteEditor::consider_routes_with_room(int customer, Found& best) {
    constexpr int window = 64;
    const int fixed = solution_->subproblem().fixed;
    const int free = slots() - fixed;
    const auto demand = static_cast<float>(instance_.demand(customer));
    const auto service = static_cast<float>(instance_.service(customer));
    std::array<int, window> roomy;
    int count = 0;
    int slot = fixed + workspace_.random().below(free);
    for (int left = std::min(free, window); left > 0; --left) {
        const InsertionScan::Margins& margins = index_->scan_.margins(slot);
        roomy[count] = slot;
        count += std::max(margins.load + demand, margins.duration + service) <= 0 ? 1 : 0;
        slot = slot + 1 < fixed + free ? slot + 1 : fixed;
    }
    work_ += work_per_scan;
    for (int at = 0, left = far_scan_routes; at < count && left > 0; ++at) {
        const Index::RouteTotals& sums = route_totals_[roomy[at]];
        if (sums.edited) {
            continue;
        }
        --left;
        if (sums.size <= short_route) {
            consider_route(customer, roomy[at], best);
        } else {
            consider(customer, {roomy[at], depot}, best);
            consider(customer, {roomy[at], sums.last}, best);
        }
    }
}

void RouteEditor::consider_all_routes(int customer, Found& best) {
    for (int slot = solution_->subproblem().fixed; slot < slots(); ++slot) {
        if (slot != retired_ &&
            evaluator_.penalty_weight * added_violation(customer, slot, 0) < best.cost) {
            consider_route(customer, slot, best);
        }
    }
    work_ += slots();
}

void RouteEditor::insert(int customer, InsertionPosition place) {
    if (place.slot == slots()) {
        index_->route_totals_.emplace_back();
        route_totals_ = index_->route_totals_.data();
        index_->scan_.resize(slots());
    }
    const int next = next_of(place);
    const double replaced = arc_of(place);
    edit(place.previous);
    edit(next);
    edit(customer).slot = place.slot;
    const double arc_in = link(place.slot, place.previous, customer);
    const double arc_out = link(place.slot, customer, next);
    account(place.slot,
            {arc_in + arc_out - replaced, instance_.demand(customer), instance_.service(customer)},
            1);
}

bool RouteEditor::insert_nearby(int customer, double bound, bool blink) {
    Found best = find_nearby(customer, blink);
    // The scan is rough, so a position at the bound passes. The edit's own sums are exact.
    bound += 1e-4 * (instance_.cost_scale() + std::abs(bound));
    if (best.cost > bound) {
        best = {{}, bound};
    }
    if (scans_far_routes_ && best.cost > costly * instance_.cost_scale()) {
        consider_routes_with_room(customer, best);
    }
    consider_new_route(customer, best);
    if (best.place.slot == nowhere) {
        return false;
    }
    insert(customer, best.place);
    return true;
}

void RouteEditor::insert_on(int customer, int slot) {
    Found best{{slot, depot}};
    consider_route(customer, slot, best);
    insert(customer, best.place);
}

void RouteEditor::insert_anywhere(int customer) {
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
