#include "routing/search/route.hpp"

namespace routing {

SharedRoute RoutePool::make(std::span<const int> customers) {
    Route& route =
        spare_ != nullptr ? *std::exchange(spare_, spare_->next_spare_) : routes_.emplace_back();
    route.pool_ = this;
    route.nodes_.resize(customers.size() + 2);
    route.prefixes_.resize(customers.size() + 1);

    const bool symmetric = instance_.problem().metric.symmetric();
    Route::Prefix sum{};
    int previous = depot;
    for (std::size_t at = 1; const int customer : customers) {
        const double arc = instance_.distance(previous, customer);
        sum.arc = arc;
        sum.length += arc;
        if (previous != depot) {
            sum.reversed_length += symmetric ? arc : instance_.distance(customer, previous);
        }
        sum.load += instance_.demand(customer);
        sum.service += instance_.service(customer);
        route.nodes_[at] = previous = customer;
        route.prefixes_[at++] = sum;
    }
    route.nodes_.back() = depot;
    route.usage_ = {sum.length + instance_.distance(previous, depot), sum.load, sum.service};
    route.violation_ = instance_.violation(route.usage_);
    if (instance_.windowed()) [[unlikely]] {
        time(route);
    }
    return SharedRoute(&route);
}

void RoutePool::time(Route& route) const {
    const Schedule& schedule = instance_.schedule();
    const int size = route.size();
    const double last_arc = instance_.distance(route[size - 1], depot);
    route.timings_.resize(size + 1);
    Progress progress = route.timings_.front().progress = schedule.opening();
    Deadline deadline = route.timings_.back().deadline = schedule.closing();
    double arc_out = last_arc;
    for (int ahead = 0, back = size - 1; ahead < size; ++ahead, --back) {
        progress = schedule.after(progress, route.prefix(ahead).arc, route[ahead]);
        deadline = schedule.before(deadline, arc_out, route[back]);
        arc_out = route.prefix(back).arc;
        route.timings_[ahead + 1].progress = progress;
        route.timings_[back].deadline = deadline;
    }
    route.violation_ += schedule.violation(schedule.warp(progress, last_arc, schedule.closing()));
}

double spliced_warp(const Instance& instance, const Route& head, int end,
                    std::span<const int> middle, const Route& tail, int begin) {
    Progress progress = head.progress(end - 1);
    int last = head[end - 1];
    for (const int customer : middle) {
        progress = instance.schedule().after(progress, instance.distance(last, customer), customer);
        last = customer;
    }
    return instance.schedule().warp(progress, instance.distance(last, tail[begin]),
                                    tail.deadline(begin));
}

}  // namespace routing
