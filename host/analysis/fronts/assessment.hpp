// The quality indicators of some fronts, under one scaling and one reference point.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "fronts/front.hpp"

namespace journeyman {

struct AssessmentRequest {
    std::vector<Front> fronts;
    std::optional<Front> against;
    // In scaled units. If empty, a tenth of each range beyond the worst of all points.
    std::vector<double> reference;
    std::vector<double> divisors;
    bool scale_to_range = false;  // Of `against`, or else of all fronts: 0 is best, 1 worst.
    bool normalise =
        false;  // Divide hypervolume by the box from the origin to the reference point.
};

struct Closeness {
    double hypervolume_gap;  // 1 - hypervolume / that of the reference front.
    double igd;
    double igd_plus;
    double epsilon;
    double share_found;
};

struct Score {
    std::size_t non_dominated;
    std::size_t outside;  // Points that the reference point excludes.
    double hypervolume;
    std::optional<Closeness> comparison;
};

struct Assessment {
    // An objective is scaled to (value - offset) / divisor. All three are in the natural sign.
    Scaling scaling;
    std::vector<double> reference;
    std::vector<Score> scores;
    std::vector<std::string> warnings;
};

// Throws BadInput where the fronts and settings do not fit together.
Assessment assess(const AssessmentRequest& request);

}  // namespace journeyman
