#include "routing/classic/timed_gaps.hpp"

#include <ranges>
#include <utility>

namespace routing::classic {
namespace {

// Well above the relative error of a few operations on floats.
constexpr double float_error = 1e-6;

float roughly(double value) { return static_cast<float>(std::min(value, 1e36)); }

}  // namespace

TimedGaps::TimedGaps(const Instance& instance)
    : instance_(instance),
      schedule_(instance.schedule()),
      distance_error_(
          0.01 * instance.cost_scale() +
          (instance.problem().metric.rounding() == geometry::Rounding::nearest ? 0.5 : 0)),
      gaps_(instance.customers() + 1),
      found_(gaps_.size()) {
    const std::size_t size = (gaps_.size() / RoughGaps::padding + 1) * RoughGaps::padding;
    for (std::vector<float>* list : {&rough_.from_x, &rough_.from_y, &rough_.to_x, &rough_.to_y,
                                     &rough_.departure, &rough_.latest, &rough_.bounds}) {
        list->resize(size);
    }
    rough_.room.assign(size, -1);
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        rough_.to_x[customer] = instance.spot(customer).x;
        rough_.to_y[customer] = instance.spot(customer).y;
    }
}

void TimedGaps::enter(std::span<const int> stops, Load room) {
    Progress progress = instance_.first_type().hours.opening();
    int previous = depot;
    for (int position = 0; const int customer : stops) {
        Gap& gap = gaps_[customer];
        if (gap.previous != previous) {
            gap.previous = previous;
            gap.arc = instance_.distance(previous, customer);
            rough_.from_x[customer] = instance_.spot(previous).x;
            rough_.from_y[customer] = instance_.spot(previous).y;
        }
        gap.position = position++;
        gap.progress = {progress.departure, 0, progress.segment};
        rough_.departure[customer] = static_cast<float>(progress.departure);
        rough_.room[customer] = static_cast<float>(room);
        progress = schedule_.after(progress, gap.arc, customer);
        previous = customer;
    }
    Deadline deadline = instance_.first_type().hours.closing();
    double arc_out = instance_.distance(previous, depot);
    for (const int customer : std::views::reverse(stops)) {
        Gap& gap = gaps_[customer];
        deadline = schedule_.before(deadline, std::exchange(arc_out, gap.arc), customer);
        gap.deadline = {deadline.latest, 0, deadline.segment};
        rough_.latest[customer] = roughly(deadline.latest * (1 + float_error));
    }
}

void TimedGaps::close(std::span<const int> customers) {
    for (const int customer : customers) {
        rough_.room[customer] = -1;
    }
}

double TimedGaps::rate(int customer) {
    const Window& window = schedule_.window(customer);
    const geometry::PlanePoint spot = instance_.spot(customer);
    const double error = distance_error_ + float_error * window.ready;
    return 2 * error +
           rate_gaps(rough_,
                     {spot.x, spot.y, roughly(window.ready),
                      roughly(window.due * (1 + float_error)), roughly(instance_.service(customer)),
                      static_cast<float>(instance_.demand(customer)), roughly(error)});
}

std::span<const int> TimedGaps::take_up_to(double distance) {
    return std::span(found_).first(take_gaps(rough_, roughly(distance), found_.data()));
}

double TimedGaps::distance(int customer, int next) const {
    const Gap& gap = gaps_[next];
    const double arc = instance_.distance_to(customer, gap.previous);
    const bool on_time =
        schedule_
            .times(instance_.first_type().hours, schedule_.after(gap.progress, arc, customer),
                   instance_.distance(customer, next), gap.deadline)
            .warp == 0;
    return on_time ? std::max(arc, schedule_.window(customer).ready - gap.progress.departure)
                   : unlimited;
}

}  // namespace routing::classic
