// Time windows as the searches keep them. A vehicle that would be late "warps" back to the window's
// close (Nagata, Bräysy and Dullaert 2010), so that a route's pieces combine in constant time.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "routing/problem.hpp"

namespace routing {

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
    DurationSegment segment{};  // Kept only where the schedule limits waiting.
};

// The part of a route from some arrival on.
struct Deadline {
    double latest = 0;  // To arrive later adds to the warp.
    double warp = 0;
    DurationSegment segment{};
};

class Schedule {
public:
    Schedule() = default;
    // `weight` turns a time into a number of customers.
    Schedule(const Problem& problem, double weight);

    const Window& window(int node) const { return stops_[node].window; }
    // The due time as given, or else the latest time that matters in the instance.
    double bounded_due(int node) const { return stops_[node].bounded_due; }

    DurationSegment segment(int node) const {
        const Stop& stop = stops_[node];
        const double service = node == depot ? 0 : stop.service;
        return {service, stop.window.ready + service, stop.window.due};
    }
    // Whether waiting can take a route that is on time past `max_duration`.
    bool limits_waiting() const { return max_duration_ < unlimited; }
    // How far it does so. Travel and service beyond the limit count as the route's Usage.
    double overtime(const DurationSegment& route) const {
        return std::max(
            route.earliest_end - route.latest_start - std::max(max_duration_, route.busy), 0.0);
    }

    Progress opening() const { return {window(depot).ready, 0, segment(depot)}; }
    Deadline closing() const { return {window(depot).due, 0, segment(depot)}; }
    Progress after(const Progress& progress, double arc_in, int customer) const {
        const Stop& stop = stops_[customer];
        const double arrival = std::max(progress.departure + arc_in, stop.window.ready);
        const double start = std::min(arrival, stop.window.due);
        return {start + stop.service, progress.warp + (arrival - start),
                limits_waiting() ? progress.segment.then(arc_in, segment(customer))
                                 : DurationSegment{}};
    }
    Deadline before(const Deadline& deadline, double arc_out, int customer) const {
        const Stop& stop = stops_[customer];
        const double needed = std::min(deadline.latest - (arc_out + stop.service), stop.window.due);
        const double latest = std::max(needed, stop.window.ready);
        return {latest, deadline.warp + (latest - needed),
                limits_waiting() ? segment(customer).then(arc_out, deadline.segment)
                                 : DurationSegment{}};
    }
    // The warp and overtime of the route in which an arc joins the two. It keeps its times exactly
    // if this is zero.
    double warp(const Progress& head, double arc, const Deadline& tail) const {
        return head.warp + tail.warp + (std::max(head.departure + arc, tail.latest) - tail.latest) +
               (limits_waiting() ? overtime(head.segment.then(arc, tail.segment)) : 0);
    }

    // Any lateness at all counts for something, or no penalty weight could get rid of the last of
    // it.
    static constexpr double least_violation = 0.05;
    double violation(double warped) const {
        return warped * weight_ + std::min(warped * 1e30, least_violation);
    }

    // How ill one customer suits as the next after another: the arc, with the waiting or lateness
    // that cannot be avoided (Vidal, Crainic, Gendreau and Prins 2013).
    double remoteness(int from, double arc, int to) const;
    // The least remote, in that order.
    static constexpr int listed_partners = 16;
    std::span<const int> predecessors(int customer) const { return partners(2 * customer); }
    std::span<const int> successors(int customer) const { return partners(2 * customer + 1); }

private:
    // Finite, since differences of due times must be numbers.
    static constexpr double never = 1e200;

    struct Stop {
        Window window;
        double service;
        double bounded_due;
    };

    std::span<const int> partners(std::size_t list) const {
        return {partners_.data() + list * partner_count_, partner_count_};
    }
    void find_partners(const geometry::Metric& metric);

    std::vector<Stop> stops_;
    double weight_ = 0;
    double max_duration_ = unlimited;  // Also where the depot's hours are the tighter limit.
    std::size_t partner_count_ = 0;
    std::vector<int> partners_;
};

}  // namespace routing
