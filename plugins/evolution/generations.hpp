#pragma once

#include <span>

#include "evolution/variation.hpp"
#include "evolution/weights.hpp"

namespace evolution {

// The elitist loop of NSGA-II and NSGA-III: binary tournament selection, `size` offspring, then
// survivor selection (Crowding or Niching) from parents and offspring together.
template <class Selection>
void run_generations(jm::Search& search, Variation& variation, std::size_t size,
                     Selection& selection) {
    search.reserve(2 * size);
    Population population;
    variation.populate(scattered(variation.objectives(), size, variation.random()), population);
    selection.select(population, size);
    for (jm::Slot slot = size; slot < 2 * size; ++slot) {
        population.push_back({.slot = slot});
    }
    const auto tournament = [&] {
        const auto [a, b] = draw_pair(size, variation.random());
        return population[selection.better(b, a) ? b : a].slot;
    };
    for (double generation = 1; !search.done(); ++generation) {
        for (Individual& child : std::span(population).subspan(size)) {
            // The method has no preference, so heuristics that take one get any.
            const Preference preference = variation.scales().prefer(
                random_weights(variation.objectives(), variation.random()),
                Scalarisation::weighted_sum);
            const jm::Slot first = tournament();
            child = variation.make_offspring(first, tournament(), child.slot, preference);
            search.judge(true);
        }
        selection.select(population, size);
        variation.scales().fit(std::span(population).first(size));
        search.note("generation", generation);
    }
}

}  // namespace evolution
