#include "routing/classic/shift.hpp"

namespace routing::classic {
namespace {

int choose_ejected(Toolkit& kit, std::span<const int> stops) {
    // A copy, so that the generator's state can stay in a register.
    jm::Random random = kit.random;
    int chosen = 0;
    double highest = -1;
    double leg_in = kit.instance.distance(depot, stops.front());
    for (int at = 0; at < std::ssize(stops); ++at) {
        const int next = at + 1 < std::ssize(stops) ? stops[at + 1] : depot;
        const double leg_out = kit.instance.distance(stops[at], next);
        const double score = (std::exchange(leg_in, leg_out) + leg_out) * random.uniform();
        chosen = score > highest ? at : chosen;
        highest = std::max(highest, score);
    }
    kit.random = random;
    kit.effort.add(2 * stops.size());
    return chosen;
}

}  // namespace

void shift_customers(Toolkit& kit, Solution& solution, double share, Keep keep) {
    Sketch& sketch = kit.sketch;
    sketch.open(solution);
    int routes = solution.size();
    const int steps = std::max(1, static_cast<int>(share * routes));
    for (const int slot : kit.draw_distinct(steps, steps)) {
        if (kit.effort.expired()) {
            break;
        }
        const Gap from{slot, choose_ejected(kit, sketch.stops(slot))};
        const int customer = sketch.stops(slot)[from.position];
        const double violation = sketch.violation(slot);
        const double saved = sketch.remove(from);
        const Gap to = sketch.nearest_gap(customer);

        const int added_routes =
            (to.slot == nowhere ? 1 : 0) - (sketch.stops(slot).empty() ? 1 : 0);
        const double change =
            sketch.added_length(customer, to) - saved +
            added_routes * kit.vehicle_worth(std::max(routes, routes + added_routes)) +
            (sketch.violation(slot) - violation) * kit.instance.prohibitive_price();
        if (keep == Keep::every_step || change < 0) {
            sketch.insert(customer, to);
            routes += added_routes;
        } else {
            sketch.insert(customer, from);
        }
    }
    sketch.commit(solution);
}

}  // namespace routing::classic
