#include "routing/classic/construction.hpp"

#include <cmath>

#include "routing/classic/implicit_windows.hpp"

namespace routing::classic {
namespace {

class Builder {
public:
    explicit Builder(Scratch& scratch)
        : scratch_(scratch),
          instance_(scratch.instance),
          implicit_windows_(instance_.problem()),
          waiting_(instance_.customers()) {
        std::iota(waiting_.begin(), waiting_.end(), 1);
        least_demand_ = std::ranges::min(std::span(instance_.problem().loads.front()).subspan(1));
    }

    void fill(Solution& solution) {
        while (!waiting_.empty()) {
            scratch_.stops.clear();
            usage_ = {};
            last_ = depot;
            progress_ = instance_.windowed() ? instance_.first_type().hours.opening() : Progress{};
            // A customer that fills a vehicle qualifies for no route, yet must have one.
            for (int chosen = std::max(choose(), 0); chosen != nowhere; chosen = choose()) {
                append(chosen);
            }
            scratch_.workspace.append(solution, scratch_.build());
        }
    }

private:
    Usage usage_with(int customer) const {
        return {usage_.length + instance_.distance(last_, customer),
                usage_.load + instance_.demand(customer),
                usage_.service + instance_.service(customer)};
    }
    Progress progress_with(int customer) const {
        return instance_.schedule().after(progress_, instance_.distance(last_, customer), customer);
    }
    bool on_time(int customer) const {
        const Hours& hours = instance_.first_type().hours;
        return instance_.schedule()
                   .times(hours, progress_with(customer), instance_.distance(customer, depot),
                          hours.closing())
                   .warp == 0;
    }
    bool qualifies(int customer) const {
        Usage usage = usage_with(customer);
        usage.length += instance_.distance(customer, depot);
        return usage.load < instance_.first_type().capacity &&
               instance_.first_type().violation(usage) == 0 &&
               (!instance_.windowed() || on_time(customer));
    }

    void append(int chosen) {
        const int customer = std::exchange(waiting_[chosen], waiting_.back());
        waiting_.pop_back();
        usage_ = usage_with(customer);
        if (instance_.windowed()) {
            progress_ = progress_with(customer);
        }
        scratch_.stops.push_back(last_ = customer);
    }

    // An index into those waiting, or `nowhere`.
    int choose() {
        if (usage_.load + least_demand_ >= instance_.first_type().capacity) {
            return nowhere;
        }
        if (scratch_.work_counter.expired()) {
            return !waiting_.empty() && qualifies(waiting_[0]) ? 0 : nowhere;
        }
        if (instance_.windowed()) {
            return choose_by_window();
        }
        // With no horizon the random factor alone decides, which is a uniform choice.
        return implicit_windows_.horizon() < unlimited ? choose_by_urgency() : draw_qualifying(0);
    }

    // The least product of urgency and a uniform factor wins.
    int choose_by_window() {
        const Schedule& schedule = instance_.schedule();
        const double start = progress_.departure - instance_.service(last_);
        int chosen = nowhere;
        double least = jm::infinity;
        for (int at = 0; at < std::ssize(waiting_); ++at) {
            const int customer = waiting_[at];
            if (schedule.window(customer).due >= progress_.departure && qualifies(customer)) {
                const double time_left = std::max(schedule.bounded_due(customer) - start, 0.0);
                const double score =
                    (instance_.distance(last_, customer) + time_left) * scratch_.random.uniform();
                chosen = score < least ? at : chosen;
                least = std::min(least, score);
            }
        }
        scratch_.work_counter.add(2 * waiting_.size());
        return chosen;
    }

    // The same where all are due at the horizon. Sorted uniform numbers are in
    // proportion to running sums of exponential ones, so the factors can be dealt out in rising
    // order, and the search ends as soon as they are too large to win.
    int choose_by_urgency() {
        const double time_left =
            implicit_windows_.horizon() -
            implicit_windows_.time(usage_.length, usage_.service - instance_.service(last_));
        int chosen = nowhere;
        double least = jm::infinity;
        double factor = 0;
        for (int at = draw_qualifying(0); at != nowhere; at = draw_qualifying(at + 1)) {
            factor -= std::log(1 - scratch_.random.uniform());
            if (time_left * factor >= least) {
                break;
            }
            const double score = (instance_.distance(last_, waiting_[at]) + time_left) * factor;
            chosen = score < least ? at : chosen;
            least = std::min(least, score);
        }
        return chosen;
    }

    // Shuffles those waiting from that index on, as far as the first who qualifies.
    int draw_qualifying(int from) {
        const int count = static_cast<int>(waiting_.size());
        for (int at = from; at < count; ++at) {
            std::swap(waiting_[at], waiting_[scratch_.random.between(at, count - 1)]);
            scratch_.work_counter.add(4);
            if (qualifies(waiting_[at])) {
                return at;
            }
        }
        return nowhere;
    }

    Scratch& scratch_;
    const Instance& instance_;
    ImplicitWindows implicit_windows_;
    std::vector<int> waiting_;
    Load least_demand_ = 0;
    Usage usage_;  // Of the route so far, without the way back.
    Progress progress_;
    int last_ = depot;
};

}  // namespace

void construct_at_random(Scratch& scratch, Solution& solution) { Builder(scratch).fill(solution); }

}  // namespace routing::classic
