#include "routing/search/vehicle_change.hpp"

#include <algorithm>

namespace routing {
namespace {

// The chances of the changes, each among those that are left. The others change two routes.
constexpr double merging_share = 0.2;
constexpr double splitting_share = 0.15;
constexpr double single_share = 0.5;
constexpr double reopening_share = 0.3;  // Of merges, in which a further route may take the rest.

// The search after a change ends once so many steps in a row have not gained this share of what it
// lacks, or twice as many if that is little. Many short searches gain more than a few long ones.
constexpr int patience = 6;
constexpr double least_progress = 0.1;
constexpr double narrow_gap = 3;  // In typical arcs.
constexpr int most_steps = 200;
constexpr StringRemoval::Extent adapting{.customers = 10, .string = 10};

Piece whole(const Route& route) { return {&route, 0, route.size()}; }

}  // namespace

bool VehicleChange::apply(Solution& solution, int seed, const CostEvaluator& evaluator) {
    workspace_.totals(solution);  // So that the copy has them.
    before_ = solution;
    lenient_ = evaluator;
    lenient_.allowance = lenient_.max_added_violation = jm::infinity;
    lenient_.max_added_violation_for_vehicle = jm::infinity;
    touched_.clear();
    if (propose(solution, seed) && move_barred(solution) && adapt(solution, evaluator)) {
        return true;
    }
    solution = before_;
    return false;
}

bool VehicleChange::propose(Solution& solution, int seed) {
    const Visit visit = workspace_.index(solution)[seed];
    if (visit.slot == nowhere) {
        const VehicleType* type = lenient_.new_routes ? workspace_.spare_type(solution) : nullptr;
        // Where its roads are missing, other customers may lead to it.
        const auto hopeless = [&] {
            const Problem& problem = instance_.problem();
            return instance_.value(*type, std::span(&seed, 1)).violation > 0 &&
                   problem.has_road(type->rules.start, seed) &&
                   (type->rules.open() || problem.has_road(seed, type->rules.end));
        };
        if (type == nullptr || hopeless() ||
            !removal_.open_route(solution, seed, *type, lenient_)) {
            return false;
        }
        const auto opened = solution[solution.size() - 1].customers();
        touched_.assign(opened.begin(), opened.end());
        return true;
    }
    const int other = slot_nearby(solution, seed);
    if (!instance_.mixed() || random_.chance(merging_share)) {
        return merge(solution, visit.slot, other);
    }
    if (random_.chance(splitting_share)) {
        return split(solution, visit.slot, visit.position);
    }
    if (other == nowhere || random_.chance(single_share)) {
        return retype(solution, visit.slot);
    }
    const VehicleType& own = solution[visit.slot].type();
    if (&own == &solution[other].type() || random_.chance(0.5)) {
        return retype(solution, visit.slot) && retype(solution, other);
    }
    set_type(solution, visit.slot, solution[other].type());
    set_type(solution, other, own);
    return true;
}

// To the best of a few random types. If none of that is spare, another route trades with it.
bool VehicleChange::retype(Solution& solution, int slot) {
    const std::vector<VehicleType>& types = instance_.types();
    const int count = static_cast<int>(types.size());
    const Route& route = solution[slot];
    const VehicleType& own = route.type();
    const VehicleType* chosen = nullptr;
    double least = jm::infinity;
    for (int draws = random_.between(1, std::min(count / 2 + 1, 16)); draws > 0; --draws) {
        const VehicleType& type = types[(own.number + random_.between(1, count - 1)) % count];
        if (const double cost = cost_on(type, whole(route)); type.count > 0 && cost < least) {
            least = cost;
            chosen = &type;
        }
    }
    if (chosen == nullptr) {
        return false;
    }
    if (!workspace_.has_spare(solution, *chosen)) {
        const int other = slot_of_type(solution, *chosen, route[random_.below(route.size())]);
        if (other == nowhere) {
            return false;
        }
        set_type(solution, other, own);
    }
    set_type(solution, slot, *chosen);
    return true;
}

// Dissolves a route, after the other one has taken a type with room for most of its load.
bool VehicleChange::merge(Solution& solution, int slot, int other) {
    const SharedRoute route = solution.shared(slot);
    const VehicleType* type = nullptr;
    if (other != nowhere && instance_.mixed()) {
        const Route& taker = solution[other];
        Usage usage = taker.usage();
        usage.load +=
            static_cast<Load>(static_cast<double>(route->load()) * random_.uniform(0.5, 1));
        type = cheapest_type(solution, &taker.type(), [&](const VehicleType& candidate) {
            const Load over = std::max<Load>(usage.load - candidate.capacity, 0);
            return cost_on(candidate, whole(taker)) + instance_.prohibitive_penalty() *
                                                          instance_.weights().load *
                                                          static_cast<double>(over);
        });
    }
    if (type != nullptr) {
        set_type(solution, other, *type);
    }
    touched_.insert(touched_.end(), route->customers().begin(), route->customers().end());
    lenient_.new_routes =
        lenient_.new_routes && instance_.mixed() && random_.chance(reopening_share);
    return removal_.dissolve(solution, slot, lenient_);
}

bool VehicleChange::split(Solution& solution, int slot, int position) {
    const SharedRoute route = solution.shared(slot);
    if (position == 0 || !lenient_.new_routes ||
        solution.size() >= workspace_.max_vehicles(solution)) {
        return false;
    }
    touched_.assign(route->customers().begin(), route->customers().end());
    Piece kept{&*route, 0, position};
    Piece given{&*route, position, route->size()};
    if (kept.size() < given.size()) {
        std::swap(kept, given);
    }
    const VehicleType* type = cheapest_type(
        solution, &route->type(), [&](const VehicleType& other) { return cost_on(other, kept); });
    workspace_.replace(solution, slot, workspace_.make(*type, kept.customers()));
    type = cheapest_type(solution, nullptr,
                         [&](const VehicleType& other) { return cost_on(other, given); });
    if (type != nullptr) {
        workspace_.append(solution, workspace_.make(*type, given.customers()));
    }
    work_ += route->size();
    return type != nullptr;
}

// Returns false if some have no other route to go to.
bool VehicleChange::move_barred(Solution& solution) {
    const auto is_barred = [&](int customer) {
        const int slot = workspace_.index(solution)[customer].slot;
        return slot != nowhere && !solution[slot].type().rules.may_serve(customer);
    };
    if (!instance_.side_loads().any()) {
        return true;
    }
    barred_.clear();
    std::ranges::copy_if(touched_, std::back_inserter(barred_), is_barred);
    std::ranges::sort(barred_);
    barred_.erase(std::unique(barred_.begin(), barred_.end()), barred_.end());
    if (!barred_.empty()) {
        removal_.reinsert(solution, barred_, lenient_);
    }
    return workspace_.totals(before_).violation > 0 || std::ranges::none_of(barred_, is_barred);
}

// Makes improving string removals around the change, until the evaluator admits the whole.
bool VehicleChange::adapt(Solution& solution, const CostEvaluator& evaluator) {
    CostEvaluator improving = lenient_;
    improving.allowance = -1e-9 * instance_.cost_scale();
    if (solution.size() > before_.size()) {
        improving.max_added_violation_for_vehicle = -jm::infinity;  // The new route must stay.
    }
    CostDelta sum = change(solution, evaluator);
    // A vehicle's cost far exceeds a useful penalty weight, so the two are not traded.
    for (int step = 0, failures = 0; !evaluator.admits(sum) || sum.violation > 0; ++step) {
        const double gap = (evaluator.cost(sum) - evaluator.allowance) / instance_.cost_scale();
        if (failures >= patience * (gap < narrow_gap ? 2 : 1) || step == most_steps ||
            solution.size() == solution.subproblem().fixed) {
            return false;
        }
        if (removal_.apply(solution, pick_seed(solution), improving, adapting)) {
            const CostDelta last = std::exchange(sum, change(solution, evaluator));
            const double gain =
                (evaluator.cost(last) - evaluator.cost(sum)) / instance_.cost_scale();
            failures = gain > least_progress * gap ? 0 : failures + 1;
        } else {
            ++failures;
        }
    }
    return true;
}

void VehicleChange::set_type(Solution& solution, int slot, const VehicleType& type) {
    const auto customers = solution[slot].customers();
    touched_.insert(touched_.end(), customers.begin(), customers.end());
    work_ += customers.size();
    workspace_.replace(solution, slot, workspace_.make(type, customers));
}

// Of another route that passes near the customer, or `nowhere`.
int VehicleChange::slot_nearby(const Solution& solution, int customer) {
    const Index& index = workspace_.index(solution);
    for (const Neighbour& neighbour : instance_.neighbours(customer)) {
        const int slot = index[neighbour.customer].slot;
        if (slot != nowhere && slot != index[customer].slot && random_.chance(0.5)) {
            return slot;
        }
    }
    return nowhere;
}

// Half of the time one near the customer, if there is any.
int VehicleChange::slot_of_type(const Solution& solution, const VehicleType& type, int customer) {
    const Index& index = workspace_.index(solution);
    if (random_.chance(0.5)) {
        for (const Neighbour& neighbour : instance_.neighbours(customer)) {
            const int slot = index[neighbour.customer].slot;
            if (slot != nowhere && &solution[slot].type() == &type) {
                return slot;
            }
        }
    }
    int chosen = nowhere;
    for (int seen = 0, slot = solution.subproblem().fixed; slot < solution.size(); ++slot) {
        if (&solution[slot].type() == &type && random_.below(++seen) == 0) {
            chosen = slot;
        }
    }
    return chosen;
}

// Among the spare types and `own`, which may be null.
template <class Cost>
const VehicleType* VehicleChange::cheapest_type(const Solution& solution, const VehicleType* own,
                                                Cost cost_of) {
    const VehicleType* chosen = own;
    double least = own != nullptr ? cost_of(*own) : jm::infinity;
    for (const VehicleType& type : instance_.types()) {
        if (&type != own && workspace_.has_spare(solution, type)) {
            if (const double cost = cost_of(type); cost < least) {
                least = cost;
                chosen = &type;
            }
        }
    }
    return chosen;
}

double VehicleChange::cost_on(const VehicleType& type, const Piece& piece) {
    work_ += instance_.has_side_constraints() ? piece.size() : 1;
    return lenient_.cost({}, value_of(instance_, type, std::span(&piece, 1)));
}

// Favours the routes that break a limit.
int VehicleChange::pick_seed(const Solution& solution) {
    constexpr int draws = 3;
    const Index& index = workspace_.index(solution);
    int customer = depot;
    for (int draw = 0; draw < draws; ++draw) {
        customer = touched_[random_.below(touched_.size())];
        if (index[customer].slot != nowhere && solution[index[customer].slot].violation() > 0) {
            break;
        }
    }
    return customer;
}

CostDelta VehicleChange::change(const Solution& solution, const CostEvaluator& evaluator) const {
    CostDelta sum;
    Prize lost = 0;
    for (int slot = 0; slot < std::max(solution.size(), before_.size()); ++slot) {
        const bool was = slot < before_.size();
        const bool is = slot < solution.size();
        if (!was || !is || before_.shared(slot) != solution.shared(slot)) {
            evaluator.add(sum, was ? before_[slot].value() : RouteValue{},
                          is ? solution[slot].value() : RouteValue{});
            lost += (was ? before_[slot].prize() : 0) - (is ? solution[slot].prize() : 0);
        }
    }
    sum.cost += instance_.penalty_of(lost);
    return sum;
}

}  // namespace routing
