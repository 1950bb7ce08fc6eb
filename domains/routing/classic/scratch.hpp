#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "hyflex/conventions.hpp"
#include "routing/classic/classic_editor.hpp"
#include "routing/search/workspace.hpp"

namespace routing::classic {

// What the heuristics of one thread share.
struct Scratch {
    Scratch(Workspace& space, bool insert_last)
        : workspace(space),
          instance(space.instance()),
          random(space.random()),
          work_counter(space.host()),
          editor(space, work_counter, insert_last) {}

    // `count` of the numbers below `range`, in random order. They last until the next draw.
    std::span<const int> draw_distinct(int count, int range) {
        drawn.resize(range);
        std::iota(drawn.begin(), drawn.end(), 0);
        return hyflex::draw_some(random, drawn, count);
    }
    // Two different numbers below `range`.
    std::pair<int, int> draw_pair(int range) {
        const int first = random.below(range);
        const int second = random.below(range - 1);
        return {first, second < first ? second : second + 1};
    }
    // How many pairs of routes a local search tries.
    int draw_trials(double depth, const Solution& solution) {
        const int most = static_cast<int>(depth * solution.size());
        return most > 2 ? std::max(1, random.below(most)) : 1;
    }

    // What a solution with so many routes gains by losing one, apart from its length.
    double vehicle_worth(int routes) const {
        return instance.first_type().fixed_cost +
               instance.prohibitive_penalty() *
                   (instance.fleet_violation(routes) - instance.fleet_violation(routes - 1));
    }

    // The route in `stops`.
    SharedRoute build() {
        work_counter.add(work_per_stop_built * stops.size());
        return workspace.make(instance.first_type(), stops);
    }

    Workspace& workspace;
    const Instance& instance;
    jm::Random& random;
    WorkCounter work_counter;
    ClassicEditor editor;
    std::vector<int> stops;
    std::vector<int> drawn;
};

}  // namespace routing::classic
