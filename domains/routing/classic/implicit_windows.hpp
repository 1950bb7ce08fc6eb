#pragma once

#include "routing/search/route.hpp"

namespace routing::classic {

// Stands in for time windows where there are none: all open at 0 and close at the route limit. Time
// is what that limit counts, so it leaves out service where only length is limited.
class ImplicitWindows {
public:
    explicit ImplicitWindows(const Problem& problem)
        : counts_service_(problem.max_duration < unlimited || problem.max_length == unlimited),
          horizon_(counts_service_ ? problem.max_duration : problem.max_length) {}

    // Infinite without a limit.
    double horizon() const { return horizon_; }
    double time(double length, double service) const {
        return counts_service_ ? length + service : length;
    }
    // When service starts at that position.
    double start(const Route& route, int position) const {
        return time(route.prefix(position).length, route.prefix(position - 1).service);
    }

private:
    bool counts_service_;
    double horizon_;
};

}  // namespace routing::classic
