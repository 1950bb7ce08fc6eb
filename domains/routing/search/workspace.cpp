#include "routing/search/workspace.hpp"

namespace routing {

void Workspace::replace(Solution& solution, int slot, SharedRoute route) {
    solution.may_have_empty_route_ |= route->size() == 0;
    solution.routes_[slot] = std::move(route);
    revise(solution);
}

void Workspace::append(Solution& solution, SharedRoute route) {
    solution.may_have_empty_route_ |= route->size() == 0;
    solution.routes_.push_back(std::move(route));
    revise(solution);
}

void Workspace::erase(Solution& solution, int slot) {
    solution.routes_.erase(solution.routes_.begin() + slot);
    revise(solution);
}

void Workspace::drop_empty_routes(Solution& solution) {
    if (!solution.may_have_empty_route_) {
        return;
    }
    for (int slot = solution.size() - 1; slot >= 0; --slot) {
        if (solution[slot].size() == 0) {
            replace(solution, slot, solution.routes_.back());
            solution.routes_.pop_back();
        }
    }
    solution.may_have_empty_route_ = false;
}

void Workspace::set(Solution& solution, const Routes& routes, std::span<const int> kinds) {
    solution.routes_.clear();
    for (std::size_t slot = 0; slot < routes.size(); ++slot) {
        if (!routes[slot].empty()) {
            append(solution,
                   make(instance_.type_of_kind(kinds.empty() ? 0 : kinds[slot]), routes[slot]));
        }
    }
    set_subproblem(solution, {});
}

void Workspace::set_subproblem(Solution& solution, Solution::Subproblem subproblem) {
    solution.subproblem_ = std::move(subproblem);
    revise(solution);
}

const VehicleType* Workspace::spare_type(const Solution& solution) {
    const std::vector<VehicleType>& types = instance_.types();
    const VehicleType* chosen = nullptr;
    int seen = 0;
    for (std::size_t at = 0; at < types.size() && solution.size() < max_vehicles(solution); ++at) {
        if (!has_spare(solution, types[at])) {
            continue;
        }
        if (++seen; seen == 1 || random_.below(seen) == 0) {
            chosen = &types[at];
        }
    }
    return chosen;
}

int Workspace::random_customer(const Solution& solution) {
    constexpr int most_draws = 64;  // Nearly all customers may be unserved.
    const Index& visits = index(solution);
    for (int draw = 0; draw < most_draws; ++draw) {
        const int customer = 1 + random_.below(instance_.customers());
        if (visits[customer].slot != nowhere) {
            return customer;
        }
    }
    const Route& route =
        solution[random_.between(solution.subproblem().fixed, solution.size() - 1)];
    return route[random_.below(route.size())];
}

int Workspace::customer_in_violation(const Solution& solution) {
    const int fixed = solution.subproblem().fixed;
    const int free = solution.size() - fixed;
    for (int tried = 0, slot = random_.below(free); tried < free; ++tried) {
        const Route& route = solution[fixed + slot];
        if (route.violation() > 0) {
            return route[random_.below(route.size())];
        }
        slot = slot + 1 < free ? slot + 1 : 0;
    }
    return depot;
}

// Summed afresh, since a running total would drift and lose short arcs beside huge ones.
void Workspace::add_up(const Solution& solution) const {
    Totals totals;
    int vehicles = 0;
    for (const SharedRoute& route : solution.routes_) {
        const RouteValue& value = route->value();
        totals.length += route->length();
        totals.longest = std::max(totals.longest, value.workload);
        totals.cost += value.cost;
        totals.violation += value.violation;
        vehicles += value.vehicles;
    }
    if (instance_.has_optional()) {
        Prize collected = 0;
        for (const SharedRoute& route : solution.routes_) {
            collected += route->prize();
        }
        totals.cost += instance_.penalties(collected);
    }
    totals.violation += instance_.fleet_violation(vehicles);
    solution.totals_ = totals;
    solution.totalled_revision_ = solution.revision_;
}

}  // namespace routing
