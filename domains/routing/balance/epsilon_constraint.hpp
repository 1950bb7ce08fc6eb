#pragma once

#include <cstdint>

#include "routing/search/ruin_recreate.hpp"

namespace routing {

// Anneals a copy of a solution for the least cost that keeps every route below a ceiling, and
// offers the archive what it passes. Such a bound reaches the hollows of the front, which no
// weighted sum does, and it pushes on all long routes at once, which the longest alone does not.
class EpsilonConstraintSearch {
public:
    explicit EpsilonConstraintSearch(Workspace& workspace)
        : workspace_(workspace), removal_(workspace) {}

    // Returns the work done.
    std::uint64_t offer(const Solution& start, double ceiling, double depth);

private:
    int pick_customer(int centre, double ceiling);

    Workspace& workspace_;
    RuinRecreate removal_;
    Solution walker_;
};

}  // namespace routing
