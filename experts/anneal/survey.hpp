#pragma once

#include "journeyman/search.hpp"

namespace anneal {

struct Survey {
    double scale;  // The cost of a typical small move.
    double size;   // About how many elements a solution has.
    // Most moves cost far less than `scale`, as among the stops of one town or address.
    bool two_scales;
    double fine_share;  // What such a move costs, as a share of `scale`. Otherwise 1.
};

// Tries gentle moves on the solution in `current_slot`, and leaves it as it is.
Survey survey(jm::Search& search);

}  // namespace anneal
