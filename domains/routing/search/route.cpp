#include "routing/search/route.hpp"

namespace routing {

SharedRoute RoutePool::make(const VehicleType& type, std::span<const int> customers) {
    Route& route =
        spare_ != nullptr ? *std::exchange(spare_, spare_->next_spare_) : routes_.emplace_back();
    route.pool_ = this;
    route.type_ = &type;
    route.nodes_.resize(customers.size() + 2);
    route.prefixes_.resize(customers.size() + 1);

    const bool symmetric = instance_.problem().metric.symmetric();
    Route::Prefix sum{};
    int previous = route.nodes_.front() = type.start;
    for (std::size_t at = 1; const int customer : customers) {
        const double arc = instance_.distance(previous, customer);
        sum.arc = arc;
        sum.length += arc;
        if (at > 1) {
            sum.reversed_length += symmetric ? arc : instance_.distance(customer, previous);
        }
        sum.load += instance_.demand(customer);
        sum.service += instance_.service(customer);
        route.nodes_[at] = previous = customer;
        route.prefixes_[at++] = sum;
    }
    route.nodes_.back() = type.end;
    route.usage_ = {sum.length + instance_.distance(previous, type.end), sum.load, sum.service};
    route.value_ = instance_.value(type, route.usage_);
    if (instance_.has_side_constraints()) [[unlikely]] {
        add_side_constraints(route);
    }
    if (instance_.has_optional()) [[unlikely]] {
        route.prize_ = 0;
        for (const int customer : customers) {
            route.prize_ += instance_.prize(customer);
        }
    }
    if (customers.empty()) {
        route.value_ = {};
    }
    return SharedRoute(&route);
}

void RoutePool::add_side_constraints(Route& route) const {
    if (instance_.timed()) {
        time(route);
    }
    if (const SideLoads& side_loads = instance_.side_loads(); side_loads.any()) {
        route.side_sums_ = {};
        for (const int customer : route.customers()) {
            side_loads.add(route.side_sums_, route.type(), customer);
        }
        route.value_.violation += side_loads.violation(route.side_sums_, route.type());
    }
}

void RoutePool::time(Route& route) const {
    const Schedule& schedule = instance_.schedule();
    const Hours& hours = route.type().hours;
    const int size = route.size();
    const auto arc_to = [&](int position) {
        return instance_.travel_time(route[position - 1], route[position],
                                     route.prefix(position).arc);
    };
    const double last_arc = instance_.travel_time(route[size - 1], route[size]);
    route.timings_.resize(size + 1);
    Progress progress = route.timings_.front().progress = hours.opening();
    Deadline deadline = route.timings_.back().deadline = hours.closing();
    double arc_out = last_arc;
    for (int ahead = 0, back = size - 1; ahead < size; ++ahead, --back) {
        progress = schedule.after(progress, arc_to(ahead), route[ahead]);
        deadline = schedule.before(deadline, arc_out, route[back]);
        arc_out = arc_to(back);
        route.timings_[ahead + 1].progress = progress;
        route.timings_[back].deadline = deadline;
    }
    instance_.add_times(schedule.times(hours, progress, last_arc, hours.closing()), route.value_);
}

double spliced_warp(const Instance& instance, const Route& head, int end,
                    std::span<const int> middle, const Route& tail, int begin) {
    const Schedule& schedule = instance.schedule();
    Progress progress = head.progress(end - 1);
    int last = head[end - 1];
    for (const int customer : middle) {
        progress = schedule.after(progress, instance.travel_time(last, customer), customer);
        last = customer;
    }
    return schedule
        .times(head.type().hours, progress, instance.travel_time(last, tail[begin]),
               tail.deadline(begin))
        .warp;
}

}  // namespace routing
