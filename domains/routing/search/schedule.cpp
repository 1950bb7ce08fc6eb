#include "routing/search/schedule.hpp"

#include <utility>

#include "geometry/neighbours.hpp"

namespace routing {
namespace {

Window window_of(const Problem& problem, int node) {
    return problem.windows.empty() ? Window{} : problem.windows[node];
}

// The last time that a window names, or that a vehicle needs to serve some customer alone.
double last_time(const Problem& problem) {
    double last = 0;
    for (int node = 0; node <= problem.customers(); ++node) {
        const Window window = window_of(problem, node);
        const double start = std::max(
            window.ready, window_of(problem, depot).ready + problem.travel_time(depot, node));
        last = std::max({last, window.due < unlimited ? window.due : 0,
                         start + problem.service[node] + problem.travel_time(node, depot)});
    }
    return last;
}

}  // namespace

Schedule::Schedule(const Problem& problem, double weight, double pace, bool tracks_durations)
    : weight_(weight), pace_(pace), tracks_durations_(tracks_durations) {
    const double close = window_of(problem, depot).due;
    const double horizon = close < unlimited ? close : last_time(problem);
    for (int node = 0; node <= problem.customers(); ++node) {
        const auto [ready, due] = window_of(problem, node);
        stops_.push_back({{ready, std::min(due * limit_slack, Hours::never)},
                          problem.service[node],
                          due < unlimited ? due : horizon});
    }
    find_partners(problem);
}

double Schedule::remoteness(const Problem& problem, int from, int to) const {
    constexpr double waiting_weight = 0.2;
    constexpr double lateness_weight = 1;
    const double arc = problem.metric(from, to);
    const double lead = stops_[from].service + (problem.times ? (*problem.times)(from, to) : arc);
    const double waiting = std::max(window(to).ready - lead - window(from).due, 0.0);
    const double lateness = std::max(window(from).ready + lead - window(to).due, 0.0);
    return arc + pace_ * waiting_weight * waiting + pace_ * lateness_weight * lateness;
}

// They are chosen among the nearest in space, of which huge instances afford fewer.
void Schedule::find_partners(const Problem& problem) {
    const int count = std::clamp(2'000'000 / problem.nodes(), 32, 200);
    const geometry::Neighbours near =
        problem.depots > 1 ? geometry::Neighbours(problem.without_further_depots(), count, 1)
                           : geometry::Neighbours(problem.metric, count, 1);
    partner_count_ = std::min(near.count(), listed_partners);
    std::vector<std::pair<double, int>> ranked;
    for (int node = 0; node <= problem.customers(); ++node) {
        for (const bool onward : {false, true}) {
            ranked.clear();
            for (const int other : near.of(node)) {
                const int from = onward ? node : other;
                const int to = onward ? other : node;
                ranked.emplace_back(remoteness(problem, from, to), other);
            }
            const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(partner_count_);
            std::partial_sort(ranked.begin(), end, ranked.end());
            std::transform(ranked.begin(), end, std::back_inserter(partners_),
                           [](const auto& entry) { return entry.second; });
        }
    }
}

}  // namespace routing
