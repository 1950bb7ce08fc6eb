#include "routing/search/side_tracker.hpp"

namespace routing {

void SideTracker::follow(const Solution& solution) {
    if (std::exchange(fixed_, solution.subproblem().fixed) != solution.subproblem().fixed) {
        routes_.clear();
    }
    routes_.resize(solution.size());
    timings_.resize(instance_.timed() ? first_arc(solution.size()) : 0);
    for (int slot = fixed_; slot < solution.size(); ++slot) {
        if (routes_[slot].origin != solution.shared(slot)) {
            enter(slot, solution.shared(slot));
        }
    }
}

void SideTracker::enter(int slot, const SharedRoute& shared) {
    const Route& route = *shared;
    routes_[slot].origin = shared;
    if (side_loads_.any()) {
        routes_[slot].sums = route.side_sums();
    }
    if (!instance_.timed()) {
        return;
    }
    const int size = route.size();
    for (int position = 0; position <= size; ++position) {
        const int from = route[position - 1];
        timings_[position > 0 ? from : first_arc(slot)] = {
            route.progress(position - 1), route.deadline(position),
            position < size
                ? instance_.travel_time(from, route[position], route.prefix(position).arc)
                : instance_.travel_time(from, route[size])};
    }
    work_ += size;
}

void SideTracker::add_route(const VehicleType& type) {
    routes_.emplace_back();
    if (instance_.timed()) {
        timings_.push_back({type.hours.opening(), type.hours.closing()});
    }
}

void SideTracker::update(const Visit* visits, const RouteTotals& route, int slot, int first,
                         int last) {
    routes_[slot].origin = {};
    if (!instance_.timed()) {
        return;
    }
    Timing* const timings = timings_.data();
    const auto arc_from = [&](int node) { return timings + number({slot, node}); };
    const auto next_of = [&](int node) {
        return instance_.is_customer(node) ? visits[node].next : route.first;
    };
    for (const int node : {first, last}) {
        const int next = next_of(node);
        const double length = instance_.is_customer(node)   ? visits[node].arc_out
                              : instance_.is_customer(next) ? visits[next].arc_in
                                                            : 0;
        arc_from(node)->travel = instance_.travel_time(node, next, length);
    }

    const bool may_stop = !schedule_.tracks_durations();  // Durations change all along the route.
    const Timing* arc = arc_from(first);
    for (int node = next_of(first); instance_.is_customer(node); node = visits[node].next) {
        const Progress progress = schedule_.after(arc->progress, arc->travel, node);
        const Progress old = std::exchange(timings[node].progress, progress);
        if (may_stop && progress.departure == old.departure && progress.warp == old.warp &&
            node != last) {
            break;
        }
        arc = timings + node;
        ++work_;
    }
    const int next = next_of(last);
    arc_from(last)->deadline =
        instance_.is_customer(next)
            ? schedule_.before(timings[next].deadline, timings[next].travel, next)
            : route.type->hours.closing();
    for (int node = last; instance_.is_customer(node); node = visits[node].previous) {
        const Deadline deadline =
            schedule_.before(timings[node].deadline, timings[node].travel, node);
        const Deadline old = std::exchange(arc_from(visits[node].previous)->deadline, deadline);
        if (may_stop && deadline.latest == old.latest && deadline.warp == old.warp &&
            visits[node].previous != first) {
            break;
        }
        ++work_;
    }
}

}  // namespace routing
