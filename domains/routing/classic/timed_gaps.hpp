#pragma once

#include <span>
#include <vector>

#include "routing/classic/gap_scan.hpp"
#include "routing/search/instance.hpp"

namespace routing::classic {

// The gaps of routes with time windows, each known by the customer who follows it. Near gaps are
// mostly at the wrong time, so a vector scan bounds them all, and only the best are valued exactly.
class TimedGaps {
public:
    explicit TimedGaps(const Instance& instance);

    // Describes a route that is new or has changed.
    void enter(std::span<const int> stops, Load room);
    // For customers who have left their routes.
    void close(std::span<const int> customers);

    // Bounds each gap's distance for this customer. Returns a distance that the nearest one likely
    // keeps, which is infinite if there surely is none.
    double rate(int customer);
    // The gaps whose distance may be at most this, without those taken since the rating.
    std::span<const int> take_up_to(double distance);

    // From the predecessor, plus waiting. Infinite if the customer or those after it would be late.
    double distance(int customer, int next) const;
    int position(int next) const { return gaps_[next].position; }

private:
    struct Gap {
        int previous = -1;
        int position = 0;
        double arc = 0;
        Progress progress;  // Both without their warp.
        Deadline deadline;
    };

    const Instance& instance_;
    const Schedule& schedule_;
    double distance_error_;
    std::vector<Gap> gaps_;
    RoughGaps rough_;
    std::vector<int> found_;
};

}  // namespace routing::classic
