#include "mshh/burst.hpp"

#include <algorithm>

#include "strategy/nominal_time.hpp"

namespace mshh {

Bursts::Bursts(jm::Search& search, const Options& options, jm::Random& random, SearchState& state,
               const Threshold& threshold)
    : search_(search),
      options_(options),
      random_(random),
      state_(state),
      threshold_(threshold),
      caller_(search, options.pool, random, SearchState::slot_count),
      levels_(options.pool.size()) {}

double Bursts::run(const Operator& chosen, Stage stage) {
    const double began = search_.elapsed();
    std::uint16_t flags = stage == stage_two ? JM_CALL_SURVEY : 0;
    double least = jm::infinity;
    do {
        if (apply(chosen, stage, flags) && stage == stage_two &&
            state_.current.cost != state_.survey_input.cost) {
            least = std::min(least, state_.current.cost);
            keep_if_cheaper(state_.survey_output);
        }
        flags |= JM_CALL_REPEAT;
    } while (!search_.done() && strategy::nominal_since(search_, began) < options_.burst);
    return least;
}

double Bursts::call(int heuristic, jm::Slot source, Stage stage, std::uint16_t flags) {
    const std::optional<strategy::Strength>& fixed = options_.fixed_strength;
    jm::Call request(heuristic, source, SearchState::candidate);
    request.flags = flags;
    request.stage = stage;
    request.intensity = fixed ? fixed->intensity : levels_[heuristic];
    request.depth = fixed ? fixed->depth : levels_[heuristic];
    return caller_.apply(request).cost;
}

bool Bursts::apply(const Operator& chosen, Stage stage, std::uint16_t flags) {
    StoredSolution& current = state_.current;
    double candidate = call(chosen.first, current.slot, stage, flags);
    if (chosen.second && !search_.done()) {
        candidate = call(*chosen.second, SearchState::candidate, stage, flags);
    }
    if (candidate >= current.cost) {
        levels_[chosen.first] = random_.uniform();
        if (chosen.second) {
            levels_[*chosen.second] = random_.uniform();
        }
    }
    const bool accepted = threshold_.accepts(candidate, current.cost, state_.stage_best.cost);
    search_.judge(accepted);
    if (accepted) {
        search_.swap(current.slot, SearchState::candidate);
        current.cost = candidate;
        if (keep_if_cheaper(state_.stage_best)) {
            state_.improved_at = search_.elapsed();
        }
    }
    return accepted;
}

bool Bursts::keep_if_cheaper(StoredSolution& kept) {
    if (state_.current.cost >= kept.cost) {
        return false;
    }
    search_.copy(state_.current.slot, kept.slot);
    kept.cost = state_.current.cost;
    return true;
}

}  // namespace mshh
