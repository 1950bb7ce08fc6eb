#include "routing/search/route_replacement.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace routing {

CostDelta RouteReplacement::change(const Solution& solution, const CostEvaluator& evaluator) const {
    const Instance& instance = workspace_.instance();
    CostDelta change;
    for (const auto& [slot, route] : routes_) {
        evaluator.add(change, slot < solution.size() ? solution[slot].value() : RouteValue{},
                      route->value());
    }
    if (instance.has_optional()) {
        Prize lost = 0;
        for (const auto& [slot, route] : routes_) {
            lost += (slot < solution.size() ? solution[slot].prize() : 0) - route->prize();
        }
        change.cost += instance.penalty_of(lost);
    }
    return change;
}

// The tolerances follow the sums that the prediction took differences of.
void RouteReplacement::check(const Solution& solution, const CostDelta& predicted,
                             const CostDelta& built) const {
    const Instance& instance = workspace_.instance();
    const Totals& totals = workspace_.totals(solution);
    // An edit may have passed along missing roads, and through their violation.
    const double detours = instance.lacks_roads() ? instance.problem().no_road : 0;
    const double noise = 1e-10 * (instance.cost_scale() + totals.cost + std::abs(built.cost) +
                                  detours * instance.distance_cost());
    const double violation = 1 + totals.violation + std::abs(built.violation);
    // Lateness that rounding alone causes counts as the least violation.
    const double violation_noise = violation * (1e-9 + noise / instance.cost_scale()) +
                                   1e-12 * convex(detours / instance.arc_scale()) +
                                   (instance.timed() ? 2 * Schedule::least_violation : 0);
    if (std::abs(predicted.cost - built.cost) > noise ||
        std::abs(predicted.violation - built.violation) > violation_noise ||
        predicted.vehicles != built.vehicles) {
        throw std::logic_error(fmt::format(
            "a move predicted that cost, violation and vehicles change by {}, {} and {}, but they "
            "change by {}, {} and {}",
            predicted.cost, predicted.violation, predicted.vehicles, built.cost, built.violation,
            built.vehicles));
    }
}

bool RouteReplacement::install(Solution& solution, const CostEvaluator& evaluator,
                               const std::optional<CostDelta>& predicted) {
    if (routes_.empty()) {
        return false;
    }
    const CostDelta built = change(solution, evaluator);
    if (JOURNEYMAN_CHECK_MOVES && predicted) {
        check(solution, *predicted, built);
    }
    const bool admitted = evaluator.admits(built);
    if (admitted) {
        const int slots = solution.size();
        for (auto& [slot, route] : routes_) {
            if (slot < slots) {
                workspace_.replace(solution, slot, std::move(route));
            } else {
                workspace_.append(solution, std::move(route));
            }
        }
        workspace_.drop_empty_routes(solution);
    }
    routes_.clear();
    return admitted;
}

}  // namespace routing
