#pragma once

#include <cstdint>

#include "geometry/plane.hpp"
#include "routing/problem.hpp"

namespace routing {

inline constexpr int nowhere = -1;

// Where one customer stands. It fills one cache line, whose first half InsertionScan loads as
// vectors.
struct alignas(64) Visit {
    geometry::PlanePoint previous_spot;
    geometry::PlanePoint next_spot;
    float rough_arc_in = 0;
    float rough_arc_out = 0;
    float onward = 0;    // 1, or 0 at the end of an open route.
    int slot = nowhere;  // Also `nowhere` if unserved, or on a route of another thread.

    int position = 0;
    int previous = depot;
    int next = depot;
    // Both are zero outside an edit.
    std::uint16_t saved = 0;
    std::uint16_t watch = 0;  // InsertionScan's number for the arc out.
    double arc_in = 0;
    double arc_out = 0;
};

}  // namespace routing
