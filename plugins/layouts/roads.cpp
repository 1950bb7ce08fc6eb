#include "layouts/roads.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/neighbours.hpp"
#include "journeyman/base.hpp"

namespace layouts {
namespace {

using geometry::Formula;
using geometry::Metric;

// Between all pairs of junctions, row-major.
std::vector<double> shortest_paths(const Metric& straight, bool one_way, jm::Random& random) {
    const int size = straight.size();
    std::vector<double> paths(static_cast<std::size_t>(size) * size, jm::infinity);
    const auto add_road = [&](int a, int b) {
        const double length = straight(a, b) * random.uniform(1, 1.4);
        paths[a * size + b] = length;
        paths[b * size + a] = length * (one_way ? random.uniform(1, 1.5) : 1);
    };
    const geometry::Neighbours nearest(straight, 3);
    for (int junction = 0; junction < size; ++junction) {
        for (const int other : nearest.of(junction)) {
            add_road(junction, other);
        }
        // A road to the nearest earlier junction keeps the network connected.
        int earlier = 0;
        for (int other = 1; other < junction; ++other) {
            earlier = straight(junction, other) < straight(junction, earlier) ? other : earlier;
        }
        add_road(junction, earlier);
        paths[junction * size + junction] = 0;
    }
    for (int via = 0; via < size; ++via) {
        for (int from = 0; from < size; ++from) {
            for (int to = 0; to < size; ++to) {
                paths[from * size + to] = std::min(
                    paths[from * size + to], paths[from * size + via] + paths[via * size + to]);
            }
        }
    }
    return paths;
}

}  // namespace

Metric road_distances(const std::vector<geometry::Point>& points, bool one_way,
                      jm::Random& random) {
    const Metric streets(Formula::manhattan, points);
    std::vector<int> nodes(points.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    std::vector<int> junctions = nodes;
    random.shuffle(junctions);
    junctions.resize(std::min(nodes.size(), static_cast<std::size_t>(3 * std::sqrt(nodes.size()))));
    const std::vector<double> paths =
        shortest_paths(Metric(Formula::euclidean, points).renumbered(junctions), one_way, random);

    std::vector<std::size_t> nearest(nodes.size());
    std::ranges::transform(nodes, nearest.begin(), [&](int node) {
        const auto way = [&](int junction) { return streets(node, junction); };
        return std::ranges::min_element(junctions, {}, way) - junctions.begin();
    });
    return Metric::among(nodes, [&](int from, int to) {
        if (nearest[from] == nearest[to]) {
            return streets(from, to);
        }
        return streets(from, junctions[nearest[from]]) + streets(junctions[nearest[to]], to) +
               paths[nearest[from] * junctions.size() + nearest[to]];
    });
}

}  // namespace layouts
