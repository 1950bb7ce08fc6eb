#pragma once

#include "journeyman/search.hpp"

namespace anneal {

enum : jm::Slot {
    current_slot,
    best_slot,
    feasible_slot,  // The solution to return to when feasibility is lost.
    spare_slot,
    first_team_slot
};

}  // namespace anneal
