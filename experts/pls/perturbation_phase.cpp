#include "perturbation_phase.hpp"

#include <numeric>

namespace pls {

using evolution::Scalarisation;

PerturbationPhase::PerturbationPhase(jm::Search& search, const HeuristicGroups& groups,
                                     Front& front, jm::Random& random)
    : search_(search), front_(front), random_(random) {
    for (const std::uint32_t perturbation : groups.perturbations) {
        operators_.add({perturbation, std::nullopt, Scalarisation::tchebycheff});
        if (!groups.local_searches.empty()) {
            operators_.add(
                {perturbation, groups.local_searches.back(), Scalarisation::tchebycheff});
        }
        if (!groups.explorations.empty()) {
            operators_.add({perturbation, groups.explorations.front()});
        }
    }
    // A neighbourhood that is sampled, or pruned by the preference, yields more on another visit.
    for (const std::uint32_t exploration : groups.explorations) {
        operators_.add({exploration, std::nullopt});
    }
}

void PerturbationPhase::work(double deadline) {
    while (search_.elapsed() < deadline && !search_.done()) {
        const double began = search_.elapsed();
        const int found = perturb(operators_.choose());
        front_.append_new_entries();
        operators_.credit(found, search_.elapsed() - began);
    }
}

// Returns how many of its chains have added to the archive.
int PerturbationPhase::perturb(const Operator& chosen) {
    constexpr int chains = 8;
    constexpr double most_perturbation_intensity = 0.4;
    constexpr double perturbation_depth = 0.3;
    constexpr int most_doublings = 8;
    const std::size_t entry = random_.below(front_.size());
    const std::size_t mate =
        front_.near(front_.point(entry), 2 << random_.below(most_doublings), random_);
    if (!front_.load(entry, entry_slot) || !front_.load(mate, mate_slot)) {
        return 0;
    }
    // A Tchebycheff preference targets the midpoint of the two, which may be unsupported: optimal
    // for no weighted sum.
    Preference target = front_.normal(entry);
    target.scalarisation = chosen.scalarisation;
    for (std::size_t k = 0; k < front_.objectives(); ++k) {
        target.ideal[k] = std::midpoint(front_.point(entry)[k], front_.point(mate)[k]);
    }
    const jm_preference preference = target.view();
    if (search_.heuristics()[chosen.first].kind == JM_EXPLORATION) {
        const Preference normal = front_.normal(mate);
        const jm_preference tilted = normal.view();
        jm::Call call(chosen.first, entry_slot, entry_slot);
        call.depth = random_.uniform();
        call.preference = &tilted;
        const bool added = search_.apply(call).new_best != 0;
        search_.judge(added);
        return added ? 1 : 0;
    }
    double cost = search_.inspect(entry_slot, &preference).cost;
    int found = 0;
    for (int chain = 0; chain < chains; ++chain) {
        jm::Call call(chosen.first, entry_slot, trial_slot);
        call.mate = mate_slot;
        call.intensity = random_.uniform(0, most_perturbation_intensity);
        call.depth = perturbation_depth;
        call.preference = &preference;
        jm::Outcome outcome = search_.apply(call);
        bool added = outcome.new_best != 0;
        if (chosen.second && !search_.equal(entry_slot, trial_slot)) {
            call.heuristic = *chosen.second;
            call.source = trial_slot;
            outcome = search_.apply(call);
            added = added || outcome.new_best != 0;
        }
        const bool accepted =
            chosen.scalarisation == Scalarisation::tchebycheff && outcome.cost <= cost;
        search_.judge(accepted || added);
        if (accepted) {
            search_.swap(entry_slot, trial_slot);
            cost = outcome.cost;
        }
        found += added ? 1 : 0;
    }
    return found;
}

}  // namespace pls
