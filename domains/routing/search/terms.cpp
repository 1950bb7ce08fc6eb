#include "routing/search/terms.hpp"

namespace routing {

Terms Terms::unconditional(const Instance& instance) {
    return {.price = instance.prohibitive_price(), .vehicle_cost = instance.problem().vehicle_cost};
}

Terms Terms::of(const Workspace& workspace, const Solution& solution, const jm::Move& move) {
    const Totals& totals = workspace.totals(solution);
    Terms terms = unconditional(workspace.instance());
    if (move.violation_price() == jm::infinity) {
        terms.max_added_violation = 0;
    } else {
        terms.price = move.violation_price();
        // A vehicle's cost dwarfs a useful price. Were the two traded freely, a low price would
        // shed vehicles that are needed, and a high one would undo a reduction under repair.
        if (terms.vehicle_cost > 0) {
            terms.max_added_violation_for_vehicle = -totals.violation * (1 - 1e-9);
            terms.new_routes = totals.violation == 0;
        }
    }
    terms.allowance = move.cutoff() - (totals.cost + terms.price * totals.violation);
    return terms;
}

}  // namespace routing
