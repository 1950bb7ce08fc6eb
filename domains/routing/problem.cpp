#include "routing/problem.hpp"

#include <numeric>

namespace routing {

geometry::Metric Problem::without_further_depots() const {
    std::vector<int> kept(customers() + 1);
    std::iota(kept.begin(), kept.end(), 0);
    return metric.renumbered(kept);
}

void Problem::close_missing_roads() {
    const auto missing = [&](int from, int to) {
        return metric(from, to) == unlimited || travel_time(from, to) == unlimited;
    };
    const auto tabulated = [](const geometry::Metric& values) {
        return values.formula() == geometry::Formula::matrix;
    };
    if (!tabulated(metric) && !(times && tabulated(*times))) {
        return;
    }
    bool any_missing = false;
    double longest_route = 0;  // No route leaves a node twice.
    for (int from = 0; from < nodes(); ++from) {
        double longest = 0;
        for (int to = 0; to < nodes(); ++to) {
            any_missing = any_missing || missing(from, to);
            longest = missing(from, to) ? longest : std::max(longest, metric(from, to));
        }
        longest_route += longest;
    }
    if (!any_missing) {
        return;
    }
    no_road = 2 * longest_route + 1;
    std::vector<int> all(nodes());
    std::iota(all.begin(), all.end(), 0);
    geometry::Metric distances = geometry::Metric::among(
        all, [&](int from, int to) { return missing(from, to) ? no_road : metric(from, to); });
    if (times) {
        times = geometry::Metric::among(
            all, [&](int from, int to) { return missing(from, to) ? 0 : (*times)(from, to); });
    }
    metric = std::move(distances);
}

}  // namespace routing
