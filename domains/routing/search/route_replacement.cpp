#include "routing/search/route_replacement.hpp"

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

bool RouteReplacement::install(Solution& solution, const CostEvaluator& evaluator) {
    const bool admitted = !routes_.empty() && evaluator.admits(change(solution, evaluator));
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
