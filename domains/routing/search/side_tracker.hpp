#pragma once

#include <utility>
#include <vector>

#include "routing/search/index.hpp"

namespace routing {

// Keeps the side constraints of a RouteEditor's routes up to date. It values a position in constant
// time, and a removal or an insertion passes along the route as far as times change.
class SideTracker {
public:
    // Of the arc at a position.
    struct Timing {
        Progress progress;  // On leaving its first node.
        Deadline deadline;  // For reaching its second.
        double travel = 0;
    };

    explicit SideTracker(const Instance& instance)
        : instance_(instance), schedule_(instance.schedule()), side_loads_(instance.side_loads()) {}

    // Reads the routes that differ from the last solution's, or that were edited.
    void follow(const Solution& solution);
    void add_route(const VehicleType& type);

    // A sign of -1 takes the customer off.
    void load(int slot, const VehicleType& type, int customer, int sign) {
        if (side_loads_.any()) {
            side_loads_.add(routes_[slot].sums, type, customer, sign);
        }
    }
    // After the arcs out of the nodes from `first` to `last`, which are at most two, have changed.
    void update(const Visit* visits, const RouteTotals& route, int slot, int first, int last);
    // Completes the value of the route that has this position.
    void add_to(RouteValue& value, const VehicleType& type, InsertionPosition place) const {
        if (instance_.timed()) {
            const Timing& arc = timing(place);
            instance_.add_times(schedule_.times(type.hours, arc.progress, arc.travel, arc.deadline),
                                value);
        }
        if (side_loads_.any()) {
            value.violation += side_loads_.violation(routes_[place.slot].sums, type);
        }
    }

    // A customer between two nodes, with the lengths of its arcs.
    struct Insertion {
        int customer;
        int next;
        double arc_in;
        double arc_out;
    };
    // The same for the route as it would be with a further customer there.
    void add_to(RouteValue& value, const VehicleType& type, InsertionPosition place,
                const Insertion& insertion) const {
        const auto& [customer, next, arc_in, arc_out] = insertion;
        if (instance_.timed()) {
            const Timing& arc = timing(place);
            const Progress progress = schedule_.after(
                arc.progress, instance_.travel_time(place.previous, customer, arc_in), customer);
            instance_.add_times(
                schedule_.times(type.hours, progress,
                                instance_.travel_time(customer, next, arc_out), arc.deadline),
                value);
        }
        if (side_loads_.any()) {
            value.violation += side_loads_.violation_with(routes_[place.slot].sums, type, customer);
        }
    }
    // No more than that adds to the violation: the part for lateness.
    [[gnu::always_inline]] double least_violation(InsertionPosition place,
                                                  const Insertion& insertion) const {
        if (!instance_.timed()) {
            return 0;
        }
        const auto& [customer, next, arc_in, arc_out] = insertion;
        const Timing& arc = timing(place);
        const DurationSegment own = schedule_.segment(customer);
        const double arrival =
            arc.progress.departure + instance_.travel_time(place.previous, customer, arc_in);
        const double onward = std::max(arrival + own.busy, own.earliest_end) +
                              instance_.travel_time(customer, next, arc_out);
        const double late = std::max(arrival - own.latest_start, onward - arc.deadline.latest);
        return schedule_.violation(arc.progress.warp + arc.deadline.warp + positive(late));
    }
    bool has_room(int slot, const VehicleType& type, int customer) const {
        return !side_loads_.any() ||
               side_loads_.violation_with(routes_[slot].sums, type, customer) == 0;
    }
    // Only on a timed instance.
    const Timing& timing(InsertionPosition place) const { return timings_[number(place)]; }

    std::uint64_t take_work() { return std::exchange(work_, 0); }

private:
    struct Tracked {
        SharedRoute origin;  // Null once it has been edited.
        SideLoads::Sums sums;
    };

    // An arc has the number of the customer that it leaves. Routes' first arcs follow, by slot.
    int number(InsertionPosition place) const {
        return instance_.is_customer(place.previous) ? place.previous : first_arc(place.slot);
    }
    int first_arc(int slot) const { return instance_.customers() + 1 + slot; }
    void enter(int slot, const SharedRoute& route);

    const Instance& instance_;
    const Schedule& schedule_;
    const SideLoads& side_loads_;
    std::vector<Timing> timings_;
    std::vector<Tracked> routes_;
    int fixed_ = 0;
    std::uint64_t work_ = 0;
};

}  // namespace routing
