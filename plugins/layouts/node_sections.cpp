#include "layouts/node_sections.hpp"

#include <fmt/format.h>

#include <iterator>
#include <utility>

#include "formats/limits.hpp"
#include "layouts/roads.hpp"

namespace layouts {

jm_parameter roads_parameter() {
    return jm::parameter::choice(
        "roads", "none", "none|symmetric|asymmetric",
        "Gives a matrix of distances in a random road network, in place of coordinates.");
}

NodeSections write_nodes(std::vector<geometry::Point> points, double side, int decimals,
                         Roads roads, jm::Random& random) {
    const auto size = static_cast<int>(points.size());
    for (geometry::Point& point : points) {
        point = {point.x * side, point.y * side};
    }
    if (roads == Roads::none) {
        std::string section = "NODE_COORD_SECTION\n";
        for (int node = 0; node < size; ++node) {
            fmt::format_to(std::back_inserter(section), "{0} {1:.{3}f} {2:.{3}f}\n", node + 1,
                           points[node].x, points[node].y, decimals);
        }
        return {"EDGE_WEIGHT_TYPE : EUC_2D\n",
                std::move(section),
                {geometry::Formula::euclidean, std::move(points)}};
    }
    if (size > formats::max_matrix_nodes) {
        throw jm::BadInput(fmt::format("with roads there may be {} nodes, but there are {}",
                                       formats::max_matrix_nodes, size));
    }
    geometry::Metric metric = road_distances(points, roads == Roads::asymmetric, random);
    std::string section = "EDGE_WEIGHT_SECTION\n";
    for (int from = 0; from < size; ++from) {
        for (int to = 0; to < size; ++to) {
            fmt::format_to(std::back_inserter(section), "{:.{}f}{}", metric(from, to), decimals,
                           to + 1 < size ? ' ' : '\n');
        }
    }
    return {"EDGE_WEIGHT_TYPE : EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX\n", std::move(section),
            std::move(metric)};
}

}  // namespace layouts
