#pragma once

#include "journeyman/search.hpp"

namespace apprentice::transfer {

// The team's slots follow these, and then the population's.
enum : jm::Slot {
    current_slot,
    candidate_slot,
    origin_slot,  // From which a burst's distance is measured.
    best_slot,
    feasible_slot,  // The solution to return to when feasibility is lost.
    ancestor_slot,  // An earlier solution, which a lone member may mate with.
    first_team_slot
};

}  // namespace apprentice::transfer
