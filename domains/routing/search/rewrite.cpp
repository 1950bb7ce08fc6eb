#include "routing/search/rewrite.hpp"

namespace routing {

Change Rewrite::change(const Solution& solution, const Terms& terms) const {
    Change added;
    Change removed;
    const auto count = [&](Change& sum, const Route& route) {
        const Change share = share_of(route, terms);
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

bool Rewrite::install(Solution& solution, const Terms& terms) {
    const bool admitted = !routes_.empty() && terms.admits(change(solution, terms));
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
