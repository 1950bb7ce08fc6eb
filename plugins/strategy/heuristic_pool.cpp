#include "strategy/heuristic_pool.hpp"

#include <algorithm>

namespace strategy {

HeuristicPool::HeuristicPool(const jm::Brief& brief, bool crossovers) {
    for (std::uint32_t number = 0; const jm_heuristic& heuristic : brief.heuristics()) {
        const bool crossover = heuristic.kind == JM_CROSSOVER;
        if (crossovers || !crossover) {
            entries_.push_back({number, crossover});
        }
        ++number;
    }
    if (entries_.empty()) {
        throw jm::BadInput(
            brief.heuristics().empty()
                ? "the domain has no heuristics to choose among"
                : "the domain has only crossovers, and this solver is not using any");
    }
}

bool HeuristicPool::has_crossovers() const {
    return std::ranges::any_of(entries_, &Entry::crossover);
}

HeuristicCaller::HeuristicCaller(jm::Search& search, const HeuristicPool& pool, jm::Random& random,
                                 jm::Slot own_slots)
    : search_(search),
      pool_(pool),
      random_(random),
      first_mate_(own_slots),
      mates_(pool.has_crossovers() ? 5 : 0) {
    search.reserve(own_slots + mates_);
}

void HeuristicCaller::reset_mates(jm::Slot constructed) {
    for (jm::Slot mate = 0; mate < mates_; ++mate) {
        search_.copy(constructed, first_mate_ + mate);
    }
}

void HeuristicCaller::add_mate(jm::Slot best) {
    if (mates_ > 0) {
        search_.copy(best, random_mate());
    }
}

}  // namespace strategy
