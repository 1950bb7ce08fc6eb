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

void Workspace::set(Solution& solution, const Routes& routes) {
    solution.routes_.clear();
    for (const std::vector<int>& route : routes) {
        if (!route.empty()) {
            append(solution, route);
        }
    }
    set_subproblem(solution, {});
}

void Workspace::set_subproblem(Solution& solution, Solution::Subproblem subproblem) {
    solution.subproblem_ = subproblem;
    revise(solution);
}

int Workspace::random_customer(const Solution& solution) {
    const Index& visits = index(solution);
    while (true) {
        const int customer = 1 + random_.below(instance_.customers());
        if (visits[customer].slot != nowhere) {
            return customer;
        }
    }
}

// Summed afresh, since a running total would drift and lose short arcs beside huge ones.
void Workspace::add_up(const Solution& solution) const {
    Totals totals;
    int vehicles = 0;
    for (const SharedRoute& route : solution.routes_) {
        totals.length += route->length();
        totals.longest = std::max(totals.longest, route->length());
        totals.violation += route->violation();
        vehicles += route->size() > 0 ? 1 : 0;
    }
    totals.cost = totals.length + problem().vehicle_cost * vehicles;
    totals.violation += instance_.fleet_violation(vehicles);
    solution.totals_ = totals;
    solution.totalled_revision_ = solution.revision_;
}

}  // namespace routing
