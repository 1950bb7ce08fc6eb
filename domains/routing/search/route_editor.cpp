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

// Under side constraints the only position for a customer may be far away. This share of the edits
// looks for it, as do all that have violation to repair.
constexpr double sided_far_scan_share = 0.25;
constexpr int sided_far_scan_routes = 200;
constexpr int sided_far_scan_positions = 400;

}  // namespace

RouteEditor::RouteEditor(Workspace& workspace)
    : workspace_(workspace),
      instance_(workspace.instance()),
      sided_(instance_.has_side_constraints()),
      replacement_(workspace),
      saved_nodes_(instance_.nodes() + 1),
      saved_visits_(saved_nodes_.size()),
      sides_(instance_),
      listed_for_(sided_ ? instance_.nodes() : 0) {}

void RouteEditor::open(const Solution& solution, const CostEvaluator& evaluator) {
    solution_ = &solution;
    index_ = &workspace_.index(solution);
    visits_ = index_->visits_.data();
    route_totals_ = index_->route_totals_.data();
    evaluator_ = evaluator;
    delta_ = {};
    max_vehicles_ = evaluator.new_routes ? workspace_.max_vehicles(solution) : 0;
    retired_ = nowhere;
    weigh_positions(evaluator.penalty_weight);
    if (sided_) {
        sides_.follow(solution);
        cuts_.clear();
        scans_far_routes_ = workspace_.totals(solution).violation > 0 ||
                            workspace_.random().chance(sided_far_scan_share);
    } else {
        scans_far_routes_ = workspace_.random().chance(far_scan_share);
    }
}

void RouteEditor::weigh_positions(double penalty_weight) {
    position_weight_ = penalty_weight;
    index_->scan_.set_weights({static_cast<float>(std::min(penalty_weight, 1e30)),
                               static_cast<float>(std::min(evaluator_.excess_weight, 1e30)),
                               static_cast<float>(std::min(evaluator_.ceiling, 1e30))});
}

bool RouteEditor::commit(Solution& solution) {
    if (differs()) {
        for (const int slot : edited_slots_) {
            const RouteTotals& sums = route_totals_[slot];
            customers_.resize(sums.size);
            for (int next = sums.first; int& customer : customers_) {
                customer = std::exchange(next, visits_[next].next);
            }
            work_ += customers_.size();
            if (slot >= solution.size() ||
                !std::ranges::equal(customers_, solution[slot].customers())) {
                replacement_.set(slot, *sums.type, customers_);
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
        } else {
            --index_->used_[route_totals_[slot].type->number];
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
        differ |=
            now.slot != before.slot || (now.slot != nowhere && now.previous != before.previous);
    }
    return differ;
}

// Writes to a depot's visit are harmless, which spares a branch that is hard to predict.
[[gnu::always_inline]] inline Visit& RouteEditor::edit(int node) {
    Visit& visit = visits_[node];
    saved_nodes_[saved_] = node;
    saved_visits_[saved_] = visit;
    saved_ += 1 - std::exchange(visit.saved, 1);
    return visit;
}

// Both ends must have been given to `edit`. Returns the arc's length.
template <bool sided>
[[gnu::always_inline]] inline double RouteEditor::link(int slot, int from, int to) {
    const double arc = instance_.distance(from, to);
    const bool from_customer = instance_.is_customer(from);
    RouteTotals& sums = route_totals_[slot];
    index_->join(from, to, arc);
    sums.first = from_customer ? sums.first : to;
    sums.last = instance_.is_customer(to) ? sums.last : from;
    if constexpr (!sided) {
        std::uint16_t& watch = *(from_customer ? &visits_[from].watch : &sums.watch);
        watch = index_->scan_.watch(watch, slot, from, to, arc);
    }
    return arc;
}

template <bool sided>
[[gnu::always_inline]] inline void RouteEditor::account(InsertionPosition place, const Usage& added,
                                                        int customers) {
    RouteTotals& sums = route_totals_[place.slot];
    const VehicleType& type = *sums.type;
    if (!sums.edited) {
        sums.edited = true;
        edited_slots_.push_back(place.slot);
    }
    if (sums.size == 0 || sums.size + customers == 0) {
        delta_.vehicles += customers > 0 ? 1 : -1;
        delta_.cost += customers > 0 ? type.fixed_cost : -type.fixed_cost;
    }
    sums.size += customers;
    sums.usage = {sums.usage.length + added.length, sums.usage.load + added.load,
                  sums.usage.service + added.service};
    RouteValue value{0, type.violation(sums.usage), sums.usage.length};
    if constexpr (sided) {
        value.workload = instance_.balances_time() ? 0 : value.workload;
        sides_.add_to(value, type, place);
        value = sums.size > 0 ? value : RouteValue{};
    } else {
        index_->scan_.set_usage(place.slot, type, sums.usage);
    }
    delta_.cost += type.distance_cost * added.length;
    delta_.violation += value.violation - std::exchange(sums.violation, value.violation);
    delta_.excess +=
        evaluator_.added_excess(std::exchange(sums.workload, value.workload), value.workload);
}

inline int RouteEditor::next_of(InsertionPosition place) const {
    return *(instance_.is_customer(place.previous) ? &visits_[place.previous].next
                                                   : &route_totals_[place.slot].first);
}

inline double RouteEditor::arc_of(InsertionPosition place) const {
    const RouteTotals& sums = route_totals_[place.slot];
    return instance_.is_customer(place.previous) ? visits_[place.previous].arc_out
           : sums.size > 0                       ? visits_[sums.first].arc_in
                                                 : 0;
}

// The arcs at the depots are often long, so neighbour lists do not reveal them.
inline void RouteEditor::watch_ends(int slot) {
    RouteTotals& sums = route_totals_[slot];
    if (instance_.is_customer(sums.first)) {
        InsertionScan& scan = index_->scan_;
        const Visit& first = visits_[sums.first];
        Visit& last = edit(sums.last);
        sums.watch = scan.watch(sums.watch, slot, first.previous, sums.first, first.arc_in);
        last.watch = scan.watch(last.watch, slot, sums.last, last.next, last.arc_out);
    }
}

template <bool sided>
[[gnu::always_inline]] inline void RouteEditor::take_out(std::span<const int> string) {
    const int slot = visits_[string.front()].slot;
    const int before = visits_[string.front()].previous;
    const int after = visits_[string.back()].next;
    Usage added{-visits_[string.front()].arc_in};
    for (const int customer : string) {
        Visit& visit = edit(customer);
        visit.slot = nowhere;
        added.length -= visit.arc_out;
        added.load -= instance_.demand(customer);
        added.service -= instance_.service(customer);
        if constexpr (sided) {
            sides_.load(slot, *route_totals_[slot].type, customer, -1);
        } else {
            index_->scan_.ignore(std::exchange(visit.watch, 0));
        }
    }
    edit(before);
    edit(after);
    added.length += link<sided>(slot, before, after);
    if constexpr (sided) {
        sides_.update(visits_, route_totals_[slot], slot, before, before);
        cuts_.push_back({slot, before});
    } else if (!edited(slot)) {
        watch_ends(slot);
    }
    account<sided>({slot, before}, added, -static_cast<int>(string.size()));
    work_ += string.size();
}

void RouteEditor::remove(std::span<const int> string) {
    sided_ ? take_out<true>(string) : take_out<false>(string);
}

void RouteEditor::retire(int slot) {
    retired_ = slot;
    index_->scan_.ignore(route_totals_[slot].watch);
}

bool RouteEditor::recall(int customer) {
    if (visits_[customer].saved != 0) {
        return false;
    }
    edit(customer);
    delta_.cost -= instance_.problem().penalty(customer);
    return true;
}

double RouteEditor::saving(int customer) const {
    const Visit& visit = visits_[customer];
    const RouteTotals& sums = route_totals_[visit.slot];
    const double detour =
        visit.arc_in + visit.arc_out - instance_.distance(visit.previous, visit.next);
    return sums.size == 1 ? sums.type->cost(detour) : sums.type->distance_cost * detour;
}

// Only its violation and workload.
template <bool sided>
[[gnu::always_inline]] inline RouteValue RouteEditor::value_with(
    InsertionPosition place, const SideTracker::Insertion& insertion, double detour) const {
    const RouteTotals& sums = route_totals_[place.slot];
    RouteValue value = instance_.value(
        *sums.type,
        Usage{sums.usage.length + detour, sums.usage.load + instance_.demand(insertion.customer),
              sums.usage.service + instance_.service(insertion.customer)});
    if constexpr (sided) {
        sides_.add_to(value, *sums.type, place, insertion);
    }
    return value;
}

template <bool sided>
[[gnu::always_inline]] inline void RouteEditor::consider(int customer, InsertionPosition place,
                                                         Found& best) const {
    const RouteTotals& sums = route_totals_[place.slot];
    const int next = next_of(place);
    const double arc_in = instance_.distance_to(customer, place.previous);
    const double arc_out = instance_.distance(customer, next);
    const double detour = arc_in + arc_out - arc_of(place);
    double cost = sums.type->distance_cost * detour;
    // A detour can save time, or avoid a missing road.
    if (cost - (sided ? position_weight_ * sums.violation : 0) >= best.cost) {
        return;
    }
    const RouteValue value = value_with<sided>(place, {customer, next, arc_in, arc_out}, detour);
    cost += position_weight_ * (value.violation - sums.violation) +
            evaluator_.excess_weight * evaluator_.added_excess(sums.workload, value.workload);
    if (cost < best.cost) {
        best = {place, cost};
    }
}

// Whether there is such a position, and it adds no violation.
bool RouteEditor::is_harmless(int customer, InsertionPosition place) const {
    if (place.slot == nowhere) {
        return false;
    }
    const int next = next_of(place);
    const SideTracker::Insertion insertion{customer, next,
                                           instance_.distance_to(customer, place.previous),
                                           instance_.distance(customer, next)};
    const double detour = insertion.arc_in + insertion.arc_out - arc_of(place);
    const RouteValue value = sided_ ? value_with<true>(place, insertion, detour)
                                    : value_with<false>(place, insertion, detour);
    return value.violation <= route_totals_[place.slot].violation;
}

// No more than the position costs, and found without branches that are hard to predict. It knows
// the first load and the windows.
[[gnu::always_inline]] inline double RouteEditor::least_cost(int customer,
                                                             const Candidate& candidate) const {
    const auto& [place, next, arc, least] = candidate;
    const RouteTotals& sums = route_totals_[place.slot];
    const VehicleType& type = *sums.type;
    const double arc_in = instance_.distance_to(customer, place.previous);
    const double arc_out = instance_.distance(customer, next);
    const double violation = convex(type.overload(sums.usage.load + instance_.demand(customer))) +
                             sides_.least_violation(place, {customer, next, arc_in, arc_out});
    return type.distance_cost * (arc_in + arc_out - arc) +
           position_weight_ * (violation - sums.violation);
}

// Bounds the cost of each position, and values them in full from the lowest bound up. Each bit of
// `overlooked` hides one partner.
void RouteEditor::consider_partners(int customer, std::uint64_t overlooked, Found& best) {
    const Schedule& schedule = instance_.schedule();
    candidates_.resize(
        std::max(candidates_.size(), cuts_.size() + 2 * Schedule::listed_partners + 1));
    Candidate* const candidates = candidates_.data();
    int count = 0;
    for (const InsertionPosition cut : cuts_) {
        const bool stands = visits_[cut.previous].slot ==
                            (instance_.is_customer(cut.previous) ? cut.slot : nowhere);
        candidates[count] = {cut, next_of(cut), arc_of(cut)};
        count += stands && cut.slot != retired_ ? 1 : 0;
    }
    const auto shown = [&](const Visit& visit) {
        return static_cast<int>(~std::exchange(overlooked, overlooked >> 1) & 1) &
               static_cast<int>(visit.slot != nowhere);
    };
    for (const int partner : schedule.predecessors(customer)) {
        const Visit& visit = visits_[partner];
        candidates[count] = {{visit.slot, partner}, visit.next, visit.arc_out};
        const int listed = shown(visit);
        listed_for_[partner] = listed * customer;
        count += listed;
    }
    for (const int partner : schedule.successors(customer)) {
        const Visit& visit = visits_[partner];
        candidates[count] = {{visit.slot, visit.previous}, partner, visit.arc_in};
        count += shown(visit) & static_cast<int>(listed_for_[visit.previous] != customer);
    }
    work_ += cuts_.size() + 2 * schedule.successors(customer).size();

    int kept = 0;
    for (int at = 0; at < count; ++at) {
        const double least = least_cost(customer, candidates[at]);
        candidates[kept].place = candidates[at].place;
        candidates[kept].least = least;
        kept += least < best.cost ? 1 : 0;
    }
    while (kept > 0) {
        int lowest = 0;
        double least = candidates[0].least;
        for (int at = 1; at < kept; ++at) {
            lowest = candidates[at].least < least ? at : lowest;
            least = std::min(least, candidates[at].least);
        }
        if (least >= best.cost) {
            break;
        }
        consider<true>(customer, candidates[lowest].place, best);
        candidates[lowest] = candidates[--kept];
    }
}

// The result has no position if all cost more than the bound.
inline RouteEditor::Found RouteEditor::find_nearby(int customer, double bound, bool blink) {
    if (sided_) {
        Found best{{}, bound};
        consider_partners(customer, blink ? workspace_.random().next() : 0, best);
        return best;
    }
    work_ += work_per_scan;
    const auto draws = static_cast<std::uint32_t>(workspace_.random().next());
    const Found best =
        index_->scan_.cheapest(visits_, {customer, scanned_neighbours, draws, blink});
    return best.cost > bound ? Found{{}, bound} : best;
}

inline bool RouteEditor::may_open_route(int customer, const Found& best) const {
    return slots() < max_vehicles_ && instance_.trip_cost(customer) < best.cost;
}

void RouteEditor::consider_new_routes(int customer, Found& best) {
    for (const VehicleType& type : instance_.types()) {
        if (index_->used(type) >= Workspace::max_vehicles(*solution_, type) ||
            type.cost(instance_.distance(type.start, customer) +
                      instance_.distance(customer, type.end)) >= best.cost) {
            continue;
        }
        const RouteValue value = instance_.value(type, std::span(&customer, 1));
        const double cost = value.cost + position_weight_ * value.violation +
                            evaluator_.excess_weight * evaluator_.added_excess(0, value.workload);
        if (cost < best.cost) {
            best = {{slots(), type.start}, cost};
            new_type_ = &type;
        }
    }
    work_ += instance_.types().size() / 4;
}

void RouteEditor::consider_route(int customer, int slot, Found& best) {
    InsertionPosition place{slot, route_totals_[slot].type->start};
    do {
        sided_ ? consider<true>(customer, place, best) : consider<false>(customer, place, best);
        place.previous = next_of(place);
    } while (instance_.is_customer(place.previous));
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
        const RouteTotals& sums = route_totals_[roomy[at]];
        if (sums.edited) {
            continue;
        }
        --left;
        if (sums.size <= short_route) {
            consider_route(customer, roomy[at], best);
        } else {
            consider<false>(customer, {roomy[at], sums.type->start}, best);
            consider<false>(customer, {roomy[at], sums.last}, best);
        }
    }
}

// Only the arcs at about the right time, on routes with room.
void RouteEditor::consider_timely_positions(int customer, Found& best) {
    const Window& window = instance_.schedule().window(customer);
    const double first_departure = window.ready + instance_.service(customer);
    const int fixed = solution_->subproblem().fixed;
    int slot = workspace_.random().between(fixed, slots() - 1);
    int positions = sided_far_scan_positions;
    for (int left = std::min(sided_far_scan_routes, slots() - fixed); left > 0 && positions > 0;
         --left) {
        slot = slot + 1 < slots() ? slot + 1 : fixed;
        const RouteTotals& sums = route_totals_[slot];
        if (sums.usage.load + instance_.demand(customer) > sums.type->capacity ||
            slot == retired_ || !sides_.has_room(slot, *sums.type, customer)) {
            continue;
        }
        InsertionPosition place{slot, sums.type->start};
        for (int at = 0; at <= sums.size; ++at, ++work_, place.previous = next_of(place)) {
            if (instance_.timed() && sides_.timing(place).progress.departure > window.due) {
                break;
            }
            if (!instance_.timed() || sides_.timing(place).deadline.latest >= first_departure) {
                consider<true>(customer, place, best);
                --positions;
            }
        }
    }
}

void RouteEditor::consider_all_routes(int customer, Found& best) {
    for (int slot = solution_->subproblem().fixed; slot < slots(); ++slot) {
        const RouteTotals& sums = route_totals_[slot];
        const double added =
            sums.type->violation({sums.usage.length, sums.usage.load + instance_.demand(customer),
                                  sums.usage.service + instance_.service(customer)}) -
            sums.violation;
        if (slot != retired_ && position_weight_ * added < best.cost) {
            consider_route(customer, slot, best);
        }
    }
    work_ += slots();
}

void RouteEditor::add_route(const VehicleType& type) {
    index_->route_totals_.push_back(
        {.usage = {}, .type = &type, .first = type.end, .last = type.start});
    route_totals_ = index_->route_totals_.data();
    index_->scan_.resize(slots());
    ++index_->used_[type.number];
    if (sided_) {
        sides_.add_route(type);
    }
}

template <bool sided>
[[gnu::always_inline]] inline void RouteEditor::put_in(int customer, InsertionPosition place) {
    const int next = next_of(place);
    const double replaced = arc_of(place);
    edit(place.previous);
    edit(next);
    edit(customer).slot = place.slot;
    const double arc_in = link<sided>(place.slot, place.previous, customer);
    const double arc_out = link<sided>(place.slot, customer, next);
    if constexpr (sided) {
        const RouteTotals& sums = route_totals_[place.slot];
        sides_.load(place.slot, *sums.type, customer, 1);
        sides_.update(visits_, sums, place.slot, place.previous, customer);
    }
    account<sided>(
        place,
        {arc_in + arc_out - replaced, instance_.demand(customer), instance_.service(customer)}, 1);
}

void RouteEditor::insert(int customer, InsertionPosition place) {
    if (place.slot == slots()) {
        add_route(*new_type_);
    }
    sided_ ? put_in<true>(customer, place) : put_in<false>(customer, place);
}

bool RouteEditor::insert_nearby(int customer, double bound, bool blink) {
    // The scan is rough, so a position at the bound passes. The edit's own sums are exact.
    bound += (sided_ ? 1e-9 : 1e-4) * (instance_.cost_scale() + std::abs(bound));
    Found best = find_nearby(customer, bound, blink);
    if (scans_far_routes_ && slots() > solution_->subproblem().fixed) {
        if (!sided_ && best.cost > costly * instance_.cost_scale()) {
            consider_routes_with_room(customer, best);
        } else if (sided_ && !is_harmless(customer, best.place)) {
            consider_timely_positions(customer, best);
        }
    }
    if (may_open_route(customer, best)) {
        consider_new_routes(customer, best);
    }
    if (best.place.slot == nowhere) {
        return false;
    }
    insert(customer, best.place);
    return true;
}

bool RouteEditor::insert_anywhere(int customer, double bound) {
    Found best = find_nearby(customer, bound, false);
    const bool fits = is_harmless(customer, best.place);
    if (may_open_route(customer, best)) {
        consider_new_routes(customer, best);
    }
    if (!fits &&
        !((best.place.slot != nowhere || bound < unlimited) && workspace_.host().expired())) {
        consider_all_routes(customer, best);
    }
    if (best.place.slot == nowhere) {
        return false;
    }
    insert(customer, best.place);
    return true;
}

void RouteEditor::insert_on(int customer, int slot) {
    Found best{{slot, route_totals_[slot].type->start}};
    consider_route(customer, slot, best);
    insert(customer, best.place);
}

void RouteEditor::insert_alone(int customer, const VehicleType& type) {
    new_type_ = &type;
    insert(customer, {slots(), type.start});
    if (sided_) {
        cuts_.insert(cuts_.end(), {{slots() - 1, type.start}, {slots() - 1, customer}});
    }
}

}  // namespace routing
