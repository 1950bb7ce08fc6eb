#pragma once

#include <vector>

#include "cnh/rollout_engine.hpp"
#include "journeyman/solver.hpp"

namespace cnh {

struct Options {
    Scalarisation scalarisation = Scalarisation::weighted_sum;
    std::vector<Vector> preferences;  // From coarse to fine.
    std::size_t starts = 0;           // Zero leaves it to the size.
    bool augment = false;
    bool reflect = false;
    bool keep_all = true;
};

// Builds this thread's share of a front by decomposition: one scalarised subproblem for each
// preference.
void sweep(jm::Search& search, const Backend& backend, const Options& options);

}  // namespace cnh
