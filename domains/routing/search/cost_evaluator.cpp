#include "routing/search/cost_evaluator.hpp"

namespace routing {

CostEvaluator CostEvaluator::unconditional(const Instance& instance) {
    return {.penalty_weight = instance.prohibitive_penalty()};
}

CostEvaluator CostEvaluator::of(const Workspace& workspace, const Solution& solution,
                                const jm::Move& move) {
    const Totals& totals = workspace.totals(solution);
    CostEvaluator evaluator = unconditional(workspace.instance());
    if (move.violation_price() == jm::infinity) {
        evaluator.max_added_violation = 0;
    } else {
        evaluator.penalty_weight = move.violation_price();
        // A vehicle's cost far exceeds a useful penalty weight. Were the two traded freely, a low
        // penalty weight would shed vehicles that are needed, and a high one would undo a reduction
        // under repair.
        if (workspace.instance().minimises_fleet()) {
            evaluator.max_added_violation_for_vehicle = -totals.violation * (1 - 1e-9);
            evaluator.new_routes = evaluator.leaves_out =
                totals.violation == 0 || solution.never_feasible();
        }
    }
    evaluator.allowance =
        move.cutoff() - (totals.cost + evaluator.penalty_weight * totals.violation);
    return evaluator;
}

}  // namespace routing
