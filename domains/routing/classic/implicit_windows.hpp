#pragma once

#include "routing/search/route.hpp"

namespace routing::classic {

// Stands in for time windows where there are none: all open at 0 and close at the route limit. Time
// is what that limit counts, so it leaves out service where only length is limited.
class ImplicitWindows {
public:
    explicit ImplicitWindows(const Problem& problem) {
        const VehicleKind& kind = problem.fleet.front();
        const double max_duration = problem.longest_duration(kind);
        counts_service_ = max_duration < unlimited || kind.max_length == unlimited;
        horizon_ = counts_service_ ? max_duration : kind.max_length;
    }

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
