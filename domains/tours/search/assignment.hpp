#pragma once

#include <vector>

#include "tours/search/problem.hpp"

namespace tour {

// What to add to an edge's length for the node that it leaves, and for the one that it enters.
struct AssignmentPotentials {
    std::vector<double> leaving;
    std::vector<double> entering;

    double of(int from, int to) const { return leaving.empty() ? 0 : leaving[from] + entering[to]; }
};

// Near-optimal dual values of the assignment relaxation, under which no edge is negative and those
// of good tours are close to 0. Only a directed problem of one objective and moderate size has any.
AssignmentPotentials assignment_potentials(const Problem& problem);

}  // namespace tour
