#include "routing/search/solution.hpp"

namespace routing {
namespace {

double lateness(const Instance& instance, const std::vector<int>& route) {
    const Schedule& schedule = instance.schedule();
    Progress progress = schedule.opening();
    int last = depot;
    for (const int customer : route) {
        progress = schedule.after(progress, instance.distance(last, customer), customer);
        last = customer;
    }
    return schedule.violation(
        schedule.warp(progress, instance.distance(last, depot), schedule.closing()));
}

}  // namespace

Totals total(const Instance& instance, const Routes& routes) {
    Totals totals;
    int vehicles = 0;
    for (const std::vector<int>& route : routes) {
        if (route.empty()) {
            continue;
        }
        Usage usage;
        int previous = depot;
        for (const int customer : route) {
            usage.length += instance.distance(std::exchange(previous, customer), customer);
            usage.load += instance.demand(customer);
            usage.service += instance.service(customer);
        }
        usage.length += instance.distance(previous, depot);
        totals.length += usage.length;
        totals.longest = std::max(totals.longest, usage.length);
        totals.violation += instance.violation(usage);
        if (instance.windowed()) {
            totals.violation += lateness(instance, route);
        }
        ++vehicles;
    }
    totals.cost = totals.length + instance.problem().vehicle_cost * vehicles;
    totals.violation += instance.fleet_violation(vehicles);
    return totals;
}

Routes Solution::routes() const {
    Routes lists;
    for (const SharedRoute& route : routes_) {
        lists.emplace_back(route->customers().begin(), route->customers().end());
    }
    return lists;
}

}  // namespace routing
