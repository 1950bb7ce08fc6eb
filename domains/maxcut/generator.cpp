#include "maxcut/generator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "journeyman/random.hpp"
#include "maxcut/graph.hpp"

namespace maxcut {
namespace {

// Each vertex joins a few earlier ones, drawn in proportion to their degree.
std::vector<Edge> attached_edges(int vertices, jm::Random& random) {
    const int joins = random.between(3, 10);
    std::vector<Edge> edges{{0, 1, 1}};
    for (int vertex = 2; vertex < vertices; ++vertex) {
        const std::size_t earlier = edges.size();
        while (std::cmp_less(edges.size() - earlier, std::min(joins, vertex))) {
            const Edge drawn = edges[random.below(earlier)];
            const int other = random.chance(0.5) ? drawn.from : drawn.to;
            if (std::ranges::count(std::span(edges).subspan(earlier), other, &Edge::from) == 0) {
                edges.push_back({other, vertex, 1});
            }
        }
    }
    return edges;
}

std::vector<Edge> uniform_edges(int vertices, jm::Random& random) {
    std::vector<Edge> edges(vertices * random.between(3, 10));
    for (Edge& edge : edges) {
        edge = {random.below(vertices), random.below(vertices), 1};
    }
    return edges;
}

// A spin glass on a twisted three-dimensional torus. The sum of 12 draws is nearly normal.
std::vector<Edge> torus_edges(int vertices, bool gaussian, jm::Random& random) {
    const int side = static_cast<int>(std::lround(std::cbrt(vertices)));
    std::vector<Edge> edges;
    for (int vertex = 0; vertex < vertices; ++vertex) {
        for (const int stride : {1, side, side * side}) {
            std::int64_t weight = random.chance(0.5) ? 1 : -1;
            for (int draw = 0; gaussian && draw < 12; ++draw) {
                weight += random.between(-50'000, 50'000);
            }
            edges.push_back({vertex, (vertex + stride) % vertices, weight});
        }
    }
    return edges;
}

}  // namespace

std::string generate(std::uint64_t vertices, std::uint64_t seed, Kind kind) {
    constexpr int fewest_vertices = 5;
    if (vertices < fewest_vertices || vertices > most_vertices) {
        throw jm::BadInput(
            fmt::format("maxcut generates from {} to {} vertices", fewest_vertices, most_vertices));
    }
    jm::Random random(seed);
    if (kind == Kind::any) {
        kind = static_cast<Kind>(random.between(1, static_cast<int>(Kind::gaussian_torus)));
    }
    const int size = static_cast<int>(vertices);
    const Graph graph(size, kind == Kind::random ? uniform_edges(size, random)
                            : kind == Kind::scale_free
                                ? attached_edges(size, random)
                                : torus_edges(size, kind == Kind::gaussian_torus, random));
    std::string text = fmt::format("{} {}\n", size, graph.edges().size());
    for (const Edge& edge : graph.edges()) {
        text += fmt::format("{} {} {}\n", edge.from + 1, edge.to + 1, edge.weight);
    }
    return text;
}

}  // namespace maxcut
