// FastMap (Faloutsos and Lin 1995): each axis runs through two nodes that lie far apart.
#include "routing/files/fastmap.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace routing {

std::vector<geometry::Point> fastmap(const geometry::Metric& metric) {
    using geometry::Point;
    std::vector<Point> points(metric.size());
    for (const auto axis : {&Point::x, &Point::y}) {
        // The squared distance that the first axis has not yet accounted for.
        const auto left = [&](int a, int b) {
            const double length = (metric(a, b) + metric(b, a)) / 2;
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
