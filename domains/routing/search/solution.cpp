#include "routing/search/solution.hpp"

namespace routing {

Totals total(const Instance& instance, const Routes& routes, std::span<const int> kinds) {
    const Problem& problem = instance.problem();
    Totals totals;
    int vehicles = 0;
    std::vector<int> used(problem.fleet.size());
    std::vector<bool> served(instance.has_optional() ? instance.customers() + 1 : 0);
    for (std::size_t slot = 0; slot < routes.size(); ++slot) {
        const int kind = kinds.empty() ? 0 : kinds[slot];
        const VehicleType& type = instance.type_of_kind(kind);
        const RouteValue value = instance.value(type, routes[slot]);
        double length = 0;
        int last = type.start;
        for (const int customer : routes[slot]) {
            length += instance.distance(std::exchange(last, customer), customer);
            if (!served.empty()) {
                served[customer] = true;
            }
        }
        totals.length += length + instance.distance(last, type.end);
        totals.longest = std::max(totals.longest, value.workload);
        totals.cost += value.cost;
        totals.violation += value.violation;
        vehicles += value.vehicles;
        used[kind] += value.vehicles;
    }
    for (int customer = 1; customer < std::ssize(served); ++customer) {
        totals.cost +=
            !served[customer] && problem.optional(customer) ? problem.penalty(customer) : 0;
    }
    double beyond_counts = 0;
    for (std::size_t kind = 0; kind < used.size() && !kinds.empty(); ++kind) {
        beyond_counts += instance.fleet_violation(used[kind], problem.fleet[kind].count);
    }
    totals.violation += std::max(beyond_counts, instance.fleet_violation(vehicles));
    return totals;
}

RoutePlan Solution::plan(const Instance& instance) const {
    const Problem& problem = instance.problem();
    RoutePlan plan{routes()};
    plan.kinds.reserve(routes_.size());
    std::vector<int> used(problem.fleet.size());
    std::vector<bool> served(instance.customers() + 1);
    for (const SharedRoute& route : routes_) {
        const std::vector<int>& alike = route->type().kinds;
        const int kind = *std::find_if(alike.begin(), alike.end() - 1, [&](int other) {
            return used[other] < problem.fleet[other].count;
        });
        ++used[kind];
        plan.kinds.push_back(kind);
        for (const int customer : route->customers()) {
            served[customer] = true;
        }
    }
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        if (!served[customer] && problem.optional(customer)) {
            plan.unserved.push_back(customer);
        }
    }
    return plan;
}

Routes Solution::routes() const {
    Routes lists;
    for (const SharedRoute& route : routes_) {
        lists.emplace_back(route->customers().begin(), route->customers().end());
    }
    return lists;
}

}  // namespace routing
