#include "routing/classic/swaps.hpp"

namespace routing::classic {

void swap_blocks(Toolkit& kit, Solution& solution, int width, double share) {
    const int count = static_cast<int>(share * solution.size());
    for (const int slot : kit.draw_distinct(count, solution.size())) {
        const Route& route = solution[slot];
        if (route.size() < 2 * width) {
            continue;
        }
        kit.stops.assign(route.customers().begin(), route.customers().end());
        // As in the original, the last customer moves only if the blocks fill the route.
        const int position = kit.random.below(std::max(1, route.size() - 2 * width));
        const auto first = kit.stops.begin() + position;
        const auto middle = first + width;
        std::swap_ranges(first, middle, middle);
        if (kit.instance.windowed() && route.violation() == 0 &&
            spliced_warp(kit.instance, route, position, {first, middle + width}, route,
                         position + 2 * width) > 0) {
            kit.effort.add(8);
            continue;
        }
        SharedRoute swapped = kit.build();
        if (swapped->violation() <= route.violation()) {
            kit.workspace.replace(solution, slot, std::move(swapped));
        }
    }
}

}  // namespace routing::classic
