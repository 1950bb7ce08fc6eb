#include "routing/classic/swaps.hpp"

namespace routing::classic {

void swap_blocks(Scratch& scratch, Solution& solution, int width, double share) {
    const int count = static_cast<int>(share * solution.size());
    for (const int slot : scratch.draw_distinct(count, solution.size())) {
        const Route& route = solution[slot];
        if (route.size() < 2 * width) {
            continue;
        }
        scratch.stops.assign(route.customers().begin(), route.customers().end());
        // As in the original, the last customer moves only if the blocks fill the route.
        const int position = scratch.random.below(std::max(1, route.size() - 2 * width));
        const auto first = scratch.stops.begin() + position;
        const auto middle = first + width;
        std::swap_ranges(first, middle, middle);
        if (scratch.instance.windowed() && route.violation() == 0 &&
            spliced_warp(scratch.instance, route, position, {first, middle + width}, route,
                         position + 2 * width) > 0) {
            scratch.work_counter.add(8);
            continue;
        }
        SharedRoute swapped = scratch.build();
        if (swapped->violation() <= route.violation()) {
            scratch.workspace.replace(solution, slot, std::move(swapped));
        }
    }
}

}  // namespace routing::classic
