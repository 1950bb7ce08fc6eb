// The vector loops of TimedGaps, in single precision.
#pragma once

#include <cstddef>
#include <vector>

namespace routing::classic {

// An entry for the gap before each node, and padding to a whole number of vectors.
struct RoughGaps {
    static constexpr std::size_t padding = 8;

    std::vector<float> from_x, from_y;
    std::vector<float> to_x, to_y;
    std::vector<float> departure;
    std::vector<float> latest;
    std::vector<float> room;  // Negative where there is no gap.
    std::vector<float> bounds;
};

struct RoughCustomer {
    float x, y;
    float ready, due, service;
    float demand;
    float error;  // Covers that of a distance, and of a time.
};

// Sets each bound to no more than the gap's distance plus waiting, or to infinity where the
// customer surely does not fit. Returns the least.
float rate_gaps(RoughGaps& gaps, const RoughCustomer& customer);

// Writes the gaps whose bounds are at most the limit to `found`, and makes those bounds infinite.
std::size_t take_gaps(RoughGaps& gaps, float limit, int* found);

}  // namespace routing::classic
