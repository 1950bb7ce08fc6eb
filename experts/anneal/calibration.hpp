#pragma once

#include <optional>

#include "journeyman/search.hpp"

namespace anneal {

struct Calibration {
    double scale;  // The cost of a typical small move.
    double size;   // About how many elements a solution has.
    // Where most moves cost far less than `scale`, as among the stops of one town or address: the
    // share of the elements that matter at that scale, and what a move costs as a share of it.
    std::optional<double> coarse_elements{};
    double fine_share = 1;
};

// Samples moves of the lowest intensity from `current_slot`, and leaves that solution as it is.
Calibration calibrate(jm::Search& search);

}  // namespace anneal
