#include "routing/search/schedule.hpp"

#include <utility>

#include "geometry/neighbours.hpp"

namespace routing {
namespace {

// A little lateness is as hard to repair as a whole customer too many.
constexpr double lateness_severity = 100;

// The last time that a window names, or that a vehicle needs to serve some customer alone.
double last_time(const Problem& problem) {
    double last = 0;
    for (int node = 0; node <= problem.customers(); ++node) {
        const Window& window = problem.windows[node];
        const double start =
            std::max(window.ready, problem.windows[depot].ready + problem.metric(depot, node));
        last = std::max({last, window.due < unlimited ? window.due : 0,
                         start + problem.service[node] + problem.metric(node, depot)});
    }
    return last;
}

}  // namespace

Schedule::Schedule(const Problem& problem, double weight) : weight_(lateness_severity * weight) {
    const double close = problem.windows[depot].due;
    const double horizon = close < unlimited ? close : last_time(problem);
    if (problem.max_duration < close - problem.windows[depot].ready) {
        max_duration_ = problem.max_duration * limit_slack;
    }
    for (int node = 0; node <= problem.customers(); ++node) {
        const auto [ready, due] = problem.windows[node];
        stops_.push_back({{ready, std::min(due * limit_slack, never)},
                          problem.service[node],
                          due < unlimited ? due : horizon});
    }
    find_partners(problem.metric);
}

double Schedule::remoteness(int from, double arc, int to) const {
    constexpr double waiting_weight = 0.2;
    constexpr double lateness_weight = 1;
    const double lead = stops_[from].service + arc;
    return arc + waiting_weight * std::max(window(to).ready - lead - window(from).due, 0.0) +
           lateness_weight * std::max(window(from).ready + lead - window(to).due, 0.0);
}

// They are chosen among the nearest in space, of which huge instances afford fewer.
void Schedule::find_partners(const geometry::Metric& metric) {
    const geometry::Neighbours near(metric, std::clamp(2'000'000 / metric.size(), 32, 200), 1);
    partner_count_ = std::min(near.count(), listed_partners);
    std::vector<std::pair<double, int>> ranked;
    for (int node = 0; node < metric.size(); ++node) {
        for (const bool onward : {false, true}) {
            ranked.clear();
            for (const int other : near.of(node)) {
                const int from = onward ? node : other;
                const int to = onward ? other : node;
                ranked.emplace_back(remoteness(from, metric(from, to), to), other);
            }
            const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(partner_count_);
            std::partial_sort(ranked.begin(), end, ranked.end());
            std::transform(ranked.begin(), end, std::back_inserter(partners_),
                           [](const auto& entry) { return entry.second; });
        }
    }
}

}  // namespace routing
