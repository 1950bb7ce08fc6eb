#include "mshh/burst.hpp"

#include <algorithm>

#include "strategy/nominal_time.hpp"

namespace mshh {

Bursts::Bursts(jm::Search& search, const Options& options, jm::Random& random, Position& position,
               const Threshold& threshold)
    : search_(search),
      options_(options),
      random_(random),
      position_(position),
      threshold_(threshold),
      caller_(search, options.repertoire, random, Position::slot_count),
      levels_(options.repertoire.size()) {}

double Bursts::run(const Operator& chosen, Stage stage) {
    const double began = search_.elapsed();
    std::uint16_t flags = stage == stage_two ? JM_CALL_SURVEY : 0;
    double least = jm::infinity;
    do {
        if (apply(chosen, stage, flags) && stage == stage_two &&
            position_.current.cost != position_.survey_input.cost) {
            least = std::min(least, position_.current.cost);
            keep_if_cheaper(position_.survey_output);
        }
        flags |= JM_CALL_REPEAT;
    } while (!search_.done() && strategy::nominal_since(search_, began) < options_.burst);
    return least;
}

double Bursts::call(int heuristic, jm::Slot source, Stage stage, std::uint16_t flags) {
    const std::optional<strategy::Strength>& fixed = options_.fixed_strength;
    jm::Call request(heuristic, source, Position::candidate);
    request.flags = flags;
    request.stage = stage;
    request.intensity = fixed ? fixed->intensity : levels_[heuristic];
    request.depth = fixed ? fixed->depth : levels_[heuristic];
    return caller_.apply(request).cost;
}

bool Bursts::apply(const Operator& chosen, Stage stage, std::uint16_t flags) {
    Held& current = position_.current;
    double candidate = call(chosen.first, current.slot, stage, flags);
    if (chosen.second && !search_.done()) {
        candidate = call(*chosen.second, Position::candidate, stage, flags);
    }
    if (candidate >= current.cost) {
        levels_[chosen.first] = random_.uniform();
        if (chosen.second) {
            levels_[*chosen.second] = random_.uniform();
        }
    }
    const bool accepted = threshold_.accepts(candidate, current.cost, position_.stage_best.cost);
    search_.judge(accepted);
    if (accepted) {
        search_.swap(current.slot, Position::candidate);
        current.cost = candidate;
        if (keep_if_cheaper(position_.stage_best)) {
            position_.improved_at = search_.elapsed();
        }
    }
    return accepted;
}

bool Bursts::keep_if_cheaper(Held& kept) {
    if (position_.current.cost >= kept.cost) {
        return false;
    }
    search_.copy(position_.current.slot, kept.slot);
    kept.cost = position_.current.cost;
    return true;
}

}  // namespace mshh
