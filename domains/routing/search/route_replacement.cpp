#include "routing/search/route_replacement.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

namespace routing {

CostDelta RouteReplacement::change(const Solution& solution, const CostEvaluator& evaluator) const {
    CostDelta added;
    CostDelta removed;
    const auto count = [&](CostDelta& sum, const Route& route) {
        const CostDelta share = share_of(route, evaluator);
        sum = {sum.length + share.length, sum.violation + share.violation,
               sum.vehicles + share.vehicles, sum.excess + share.excess};
    };
    for (const auto& [slot, route] : routes_) {
        count(added, *route);
        if (slot < solution.size()) {
            count(removed, solution[slot]);
        }
    }
    return {added.length - removed.length, added.violation - removed.violation,
            added.vehicles - removed.vehicles, added.excess - removed.excess};
}

// The tolerances follow the sums that the prediction took differences of.
void RouteReplacement::check(const Solution& solution, const CostDelta& predicted,
                             const CostDelta& built) const {
    const Instance& instance = workspace_.instance();
    const Totals& totals = workspace_.totals(solution);
    const double noise = 1e-10 * (instance.cost_scale() + totals.length + std::abs(built.length));
    const double violation = 1 + totals.violation + std::abs(built.violation);
    // Lateness that rounding alone causes counts as the least violation.
    const double violation_noise = violation * (1e-9 + noise / instance.cost_scale()) +
                                   (instance.windowed() ? 2 * Schedule::least_violation : 0);
    if (std::abs(predicted.length - built.length) > noise ||
        std::abs(predicted.violation - built.violation) > violation_noise ||
        predicted.vehicles != built.vehicles) {
        throw std::logic_error(fmt::format(
            "a move predicted that length, violation and vehicles change by {}, {} and {}, but "
            "they change by {}, {} and {}",
            predicted.length, predicted.violation, predicted.vehicles, built.length,
            built.violation, built.vehicles));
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
