// Time windows as the searches keep them. A vehicle that would be late "warps" back to the window's
// close (Nagata, Bräysy and Dullaert 2010), so that a route's pieces combine in constant time.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "routing/problem.hpp"

namespace routing {

// The compiler makes no branch of this form.
inline double positive(double value) { return value > 0 ? value : 0; }

// The times of a string of stops, which combine in constant time (Savelsbergh 1992).
struct DurationSegment {
    double busy = 0;          // Travel and service.
    double earliest_end = 0;  // Of the last service.
    double latest_start = 0;  // Of the first, for all to be on time.

    bool can_precede(double arc, const DurationSegment& next) const {
        return earliest_end + arc <= next.latest_start;
    }
    DurationSegment then(double arc, const DurationSegment& next) const {
        return {busy + arc + next.busy, std::max(earliest_end + arc + next.busy, next.earliest_end),
                std::min(latest_start, next.latest_start - arc - busy)};
    }
};

// The part of a route up to the end of some service.
struct Progress {
    double departure = 0;
    double warp = 0;
    DurationSegment segment{};  // Kept only where the schedule tracks durations.
};

// The part of a route from some arrival on.
struct Deadline {
    double latest = 0;  // To arrive later adds to the warp.
    double warp = 0;
    DurationSegment segment{};
};

// When a vehicle may work, and for how long.
class Hours {
public:
    // Finite, since differences of due times must be numbers.
    static constexpr double never = 1e200;

    Hours() = default;
    Hours(const Window& day, double max_duration)
        : ready_(day.ready),
          due_(std::min(day.due * limit_slack, never)),
          max_duration_(max_duration < day.due - day.ready ? max_duration * limit_slack
                                                           : unlimited) {}

    // Of the route's start, and of its end.
    DurationSegment segment() const { return {0, ready_, due_}; }
    Progress opening() const { return {ready_, 0, segment()}; }
    Deadline closing() const { return {due_, 0, segment()}; }

    // Whether a route that is on time can take too long.
    bool limits_duration() const { return max_duration_ < unlimited; }
    // Of a whole route, which starts when that makes it least.
    double duration(const DurationSegment& route) const {
        return std::max(route.busy, route.earliest_end - std::max(route.latest_start, ready_));
    }
    double overtime(double duration) const { return std::max(duration - max_duration_, 0.0); }

private:
    double ready_ = 0;
    double due_ = never;
    double max_duration_ = unlimited;
};

// Of a whole route.
struct Times {
    double warp = 0;      // With any overtime. The route keeps its times exactly if this is zero.
    double duration = 0;  // Only where the schedule tracks durations.
};

// In its functions, an arc is a travel time.
class Schedule {
public:
    Schedule() = default;
    // `weight` turns a time into a number of customers, and `pace` into a distance.
    Schedule(const Problem& problem, double weight, double pace, bool tracks_durations);

    const Window& window(int node) const { return stops_[node].window; }
    // The due time as given, or else the latest time that matters in the instance.
    double bounded_due(int node) const { return stops_[node].bounded_due; }

    DurationSegment segment(int customer) const {
        const Stop& stop = stops_[customer];
        return {stop.service, stop.window.ready + stop.service, stop.window.due};
    }
    bool tracks_durations() const { return tracks_durations_; }

    Progress after(const Progress& progress, double arc_in, int customer) const {
        const Stop& stop = stops_[customer];
        const double arrival = std::max(progress.departure + arc_in, stop.window.ready);
        const double start = std::min(arrival, stop.window.due);
        return {start + stop.service, progress.warp + (arrival - start),
                tracks_durations_ ? progress.segment.then(arc_in, segment(customer))
                                  : DurationSegment{}};
    }
    Deadline before(const Deadline& deadline, double arc_out, int customer) const {
        const Stop& stop = stops_[customer];
        const double needed = std::min(deadline.latest - (arc_out + stop.service), stop.window.due);
        const double latest = std::max(needed, stop.window.ready);
        return {latest, deadline.warp + (latest - needed),
                tracks_durations_ ? segment(customer).then(arc_out, deadline.segment)
                                  : DurationSegment{}};
    }
    // Of the route in which an arc joins the two.
    Times times(const Hours& hours, const Progress& head, double arc, const Deadline& tail) const {
        const double warp =
            head.warp + tail.warp + (std::max(head.departure + arc, tail.latest) - tail.latest);
        if (!tracks_durations_) {
            return {warp};
        }
        const double duration = hours.duration(head.segment.then(arc, tail.segment));
        return {warp + hours.overtime(duration), duration};
    }

    // Any lateness at all counts for something, or no penalty weight could get rid of the last of
    // it.
    static constexpr double least_violation = 0.05;
    double violation(double warped) const {
        return warped * weight_ + std::min(warped * 1e30, least_violation);
    }

    // How ill one customer suits as the next after another: the distance, with the waiting or
    // lateness that cannot be avoided (Vidal, Crainic, Gendreau and Prins 2013).
    double remoteness(const Problem& problem, int from, int to) const;
    // The least remote, in that order.
    static constexpr int listed_partners = 16;
    std::span<const int> predecessors(int customer) const { return partners(2 * customer); }
    std::span<const int> successors(int customer) const { return partners(2 * customer + 1); }

private:
    struct Stop {
        Window window;
        double service;
        double bounded_due;
    };

    std::span<const int> partners(std::size_t list) const {
        return {partners_.data() + list * partner_count_, partner_count_};
    }
    void find_partners(const Problem& problem);

    std::vector<Stop> stops_;
    double weight_ = 0;
    double pace_ = 1;
    bool tracks_durations_ = false;
    std::size_t partner_count_ = 0;
    std::vector<int> partners_;
};

}  // namespace routing
