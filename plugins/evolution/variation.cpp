#include "evolution/variation.hpp"

namespace evolution {

jm::Parameters VariationOptions::parameters(jm::Parameters own, const char* mutation,
                                            const char* local_search) {
    using jm::parameter::real;
    own.insert(
        own.end(),
        {real("crossover", "0.9", 0, 1, "The chance that a child has two parents."),
         real("mutation", mutation, 0, 1,
              "The chance that a child of two parents is mutated. One of a single parent always "
              "is."),
         real("local_search", local_search, 0, 1,
              "The chance that a new solution is improved by one of the domain's local searches."),
         real("intensity", "0", 0, 1, "The intensity of mutations."),
         real("depth", "0.2", 0, 1, "The depth of local searches.")});
    return own;
}

VariationOptions::VariationOptions(const jm::SolverRequest& request)
    : crossovers(request.brief.of_kind(JM_CROSSOVER)),
      mutations(request.brief.of_kind(JM_MUTATION)),
      local_searches(request.brief.of_kind(JM_LOCAL_SEARCH)),
      crossover_rate(crossovers.empty() ? 0 : request.settings.real("crossover")),
      mutation_rate(request.settings.real("mutation")),
      local_search_rate(request.settings.real("local_search")),
      intensity(request.settings.real("intensity")),
      depth(request.settings.real("depth")) {
    if (mutations.empty()) {
        mutations = request.brief.of_kind(JM_RUIN_RECREATE);
    }
    if (mutations.empty()) {
        throw jm::BadInput("it needs a mutation or ruin-recreate heuristic; this domain has none");
    }
    if (local_search_rate > 0 && local_searches.empty()) {
        if (request.settings.given("local_search")) {
            throw jm::BadInput("this domain has no local search; set local_search=0");
        }
        local_search_rate = 0;
    }
}

Variation::Variation(jm::Search& search, const VariationOptions& options)
    : search_(search),
      options_(options),
      objectives_(search.brief().objective_count()),
      random_(search.seed()),
      scales_(objectives_) {}

void Variation::populate(std::span<const Vector> weights, Population& population) {
    for (jm::Slot slot = 0; slot < weights.size(); ++slot) {
        if (slot == objectives_) {
            scales_.fit(population);
        }
        if (slot > 0 && search_.done()) {
            throw jm::Halt(JM_STOP);
        }
        const Preference preference = scales_.prefer(weights[slot], Scalarisation::weighted_sum);
        const jm_preference view = preference.view();
        population.push_back(Individual::of(slot, search_.construct(slot, &view), objectives_));
        if (random_.chance(options_.local_search_rate)) {
            const jm::Outcome improved = apply(options_.local_searches, slot, slot, slot, view);
            population.back() = Individual::of(slot, improved, objectives_);
            search_.judge(true);
        }
    }
    scales_.fit(population);
}

Individual Variation::make_offspring(jm::Slot first, jm::Slot second, jm::Slot child,
                                     const Preference& preference) {
    const jm_preference view = preference.view();
    const bool crossed = first != second && random_.chance(options_.crossover_rate);
    jm::Outcome outcome;
    if (crossed) {
        outcome = apply(options_.crossovers, first, child, second, view);
    }
    if (!crossed || random_.chance(options_.mutation_rate)) {
        outcome = apply(options_.mutations, crossed ? child : first, child, first, view);
    }
    if (random_.chance(options_.local_search_rate)) {
        outcome = apply(options_.local_searches, child, child, first, view);
    }
    const Individual individual = Individual::of(child, outcome, objectives_);
    if (outcome.feasible()) {
        scales_.lower_ideal(individual.objectives);
    }
    return individual;
}

jm::Outcome Variation::apply(const std::vector<std::uint32_t>& heuristics, jm::Slot from,
                             jm::Slot to, jm::Slot mate, const jm_preference& preference) {
    jm::Call call(heuristics[random_.below(heuristics.size())], from, to);
    call.mate = mate;
    call.intensity = options_.intensity;
    call.depth = options_.depth;
    call.preference = &preference;
    return search_.apply(call);
}

std::pair<std::size_t, std::size_t> draw_pair(std::size_t count, jm::Random& random) {
    const std::size_t first = random.below(count);
    return {first, count == 1 ? first : (first + 1 + random.below(count - 1)) % count};
}

}  // namespace evolution
