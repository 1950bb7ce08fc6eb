// FastMap (Faloutsos and Lin 1995): each axis runs through two nodes that lie far apart.
#include "routing/files/fastmap.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace routing {

std::vector<geometry::Point> fastmap(const Problem& problem) {
    const geometry::Metric& metric = problem.metric;
    // Places without a road between them are drawn as far apart as any with one.
    double longest = 0;
    for (int from = 0; from < metric.size() && problem.no_road < unlimited; ++from) {
        for (int to = 0; to < metric.size(); ++to) {
            longest = problem.has_road(from, to) ? std::max(longest, metric(from, to)) : longest;
        }
    }
    const auto apart = [&](int a, int b) {
        return problem.has_road(a, b) && problem.has_road(b, a)
                   ? (metric(a, b) + metric(b, a)) / 2
                   : std::min(metric.shorter_way(a, b), longest);
    };
    using geometry::Point;
    std::vector<Point> points(metric.size());
    for (const auto axis : {&Point::x, &Point::y}) {
        // The squared distance that the first axis has not yet accounted for.
        const auto left = [&](int a, int b) {
            const double length = apart(a, b);
            const double along = points[a].x - points[b].x;
            return std::max(length * length - along * along, 0.0);
        };
        const auto farthest = [&](int from) {
            return std::ranges::max(std::views::iota(0, metric.size()), {},
                                    [&](int node) { return left(from, node); });
        };
        const int first = farthest(0);
        const int second = farthest(first);
        const double span = left(first, second);
        std::vector<Point> next = points;
        for (int node = 0; node < metric.size() && span > 0; ++node) {
            next[node].*axis =
                (left(first, node) + span - left(second, node)) / (2 * std::sqrt(span));
        }
        points = next;
    }
    return points;
}

}  // namespace routing
