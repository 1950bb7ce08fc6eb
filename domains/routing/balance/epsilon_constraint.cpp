#include "routing/balance/epsilon_constraint.hpp"

#include <cmath>

#include "routing/balance/segment_neighbours.hpp"

namespace routing {

std::uint64_t EpsilonConstraintSearch::offer(const Solution& start, double ceiling, double depth) {
    jm::Random& random = workspace_.random();
    const Instance& instance = workspace_.instance();
    walker_ = start;
    // The search stays around one customer, so that it has the time to cool down again.
    const int centre = pick_customer(1 + random.below(instance.customers()), ceiling);
    const int region = 1 + static_cast<int>(instance.neighbours(centre).size());
    const int steps = 50 + static_cast<int>(region * 40 * depth * depth);
    double temperature = instance.cost_scale() * 0.4 * random.uniform(0.1, 1);
    const double cooling = std::pow(0.03, 1.0 / steps);
    // Keeping below the ceiling may take a vehicle or a penalty, which can cost far more than arcs.
    const bool priced =
        instance.mixed() || instance.has_optional() || instance.first_type().fixed_cost > 0;
    const double range = priced ? std::pow(instance.prohibitive_penalty() / instance.cost_scale(),
                                           random.uniform(-0.5, 0.7))
                                : 1;
    const double hardening = std::pow(20 * std::max(range, 1.0), 1.0 / steps);

    CostEvaluator evaluator = CostEvaluator::unconditional(instance);
    evaluator.max_added_violation = 0;
    evaluator.ceiling = ceiling;
    evaluator.excess_weight =
        2 * random.uniform(0.25, 1) * instance.cost_scale() / instance.workload_scale();
    for (int step = 1; step <= steps && (step % 16 != 0 || !workspace_.host().expired()); ++step) {
        evaluator.allowance = -temperature * std::log(1 - random.uniform());
        if (removal_.apply(walker_, pick_customer(centre, ceiling), evaluator,
                           {.customers = 10, .string = 10})) {
            offer_if_wanted(workspace_, walker_);
        }
        temperature *= cooling;
        evaluator.excess_weight *= hardening;
    }
    return removal_.take_work();
}

// One of a route above the ceiling, or else one near the centre.
int EpsilonConstraintSearch::pick_customer(int centre, double ceiling) {
    jm::Random& random = workspace_.random();
    if (workspace_.totals(walker_).longest > ceiling && random.chance(0.4)) {
        int slot = random.below(walker_.size());
        while (walker_[slot].workload() <= ceiling) {
            slot = (slot + 1) % walker_.size();
        }
        return walker_[slot][random.below(walker_[slot].size())];
    }
    const auto near = workspace_.instance().neighbours(centre);
    const std::size_t rank = random.below(near.size() + 1);
    return rank < near.size() ? near[rank].customer : centre;
}

}  // namespace routing
