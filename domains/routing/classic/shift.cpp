#include "routing/classic/shift.hpp"

namespace routing::classic {
namespace {

int choose_ejected(Scratch& scratch, std::span<const int> stops) {
    // A copy, so that the generator's state can stay in a register.
    jm::Random random = scratch.random;
    int chosen = 0;
    double highest = -1;
    double arc_in = scratch.instance.distance(depot, stops.front());
    for (int at = 0; at < std::ssize(stops); ++at) {
        const int next = at + 1 < std::ssize(stops) ? stops[at + 1] : depot;
        const double arc_out = scratch.instance.distance(stops[at], next);
        const double score = (std::exchange(arc_in, arc_out) + arc_out) * random.uniform();
        chosen = score > highest ? at : chosen;
        highest = std::max(highest, score);
    }
    scratch.random = random;
    scratch.work_counter.add(2 * stops.size());
    return chosen;
}

}  // namespace

void shift_customers(Scratch& scratch, Solution& solution, double share, Keep keep) {
    ClassicEditor& editor = scratch.editor;
    editor.open(solution);
    int routes = solution.size();
    const int steps = std::max(1, static_cast<int>(share * routes));
    for (const int slot : scratch.draw_distinct(steps, steps)) {
        if (scratch.work_counter.expired()) {
            break;
        }
        const Gap from{slot, choose_ejected(scratch, editor.stops(slot))};
        const int customer = editor.stops(slot)[from.position];
        const double violation = editor.violation(slot);
        const double saved = editor.remove(from);
        const Gap to = editor.nearest_gap(customer);

        const int added_routes =
            (to.slot == nowhere ? 1 : 0) - (editor.stops(slot).empty() ? 1 : 0);
        const double change =
            editor.added_length(customer, to) - saved +
            added_routes * scratch.vehicle_worth(std::max(routes, routes + added_routes)) +
            (editor.violation(slot) - violation) * scratch.instance.prohibitive_penalty();
        if (keep == Keep::every_step || change < 0) {
            editor.insert(customer, to);
            routes += added_routes;
        } else {
            editor.insert(customer, from);
        }
    }
    editor.commit(solution);
}

}  // namespace routing::classic
