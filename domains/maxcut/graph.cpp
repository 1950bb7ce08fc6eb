#include "maxcut/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "journeyman/abi/domain.h"

namespace maxcut {
namespace {

constexpr int most_edges = 20'000'000;
// Sums up to this are exact as doubles.
constexpr std::int64_t largest_sum = 1'000'000'000'000'000;

// The first edges of a file.
struct EdgeList {
    EdgeList(jm::Reader& reader, std::size_t most_read) {
        while (hyflex::title_follows(reader)) {
            reader.skip_line();
        }
        if (hyflex::values_on_line(reader) != 2) {
            reader.fail("the first line of numbers must count the vertices and the edges");
        }
        vertices = static_cast<int>(reader.integer("the number of vertices", 1, most_vertices));
        count = reader.integer("the number of edges", 0, most_edges);
        while (hyflex::heading_follows(reader)) {
            reader.skip_line();
        }
        weighted = hyflex::values_on_line(reader) != 2;
        for (std::int64_t sum = 0; edges.size() < most_read && !reader.at_end();) {
            if (edges.size() == count) {
                reader.fail(fmt::format("the file goes on after its {} edges", count));
            }
            sum += std::abs(edges.emplace_back(read_edge(reader)).weight);
            if (sum > largest_sum) {
                reader.fail("the weights, signs aside, must add up to at most 10^15");
            }
        }
    }

    Edge read_edge(jm::Reader& reader) const {
        if (hyflex::values_on_line(reader) != (weighted ? 3 : 2)) {
            reader.fail(weighted ? "an edge's line must have two vertices and a weight"
                                 : "an edge's line must have two vertices, as the first has");
        }
        return {static_cast<int>(reader.integer("a vertex", 1, vertices)) - 1,
                static_cast<int>(reader.integer("a vertex", 1, vertices)) - 1,
                weighted ? reader.integer("a weight", -largest_sum, largest_sum) : 1};
    }

    int vertices = 0;
    std::size_t count = 0;
    bool weighted = true;
    std::vector<Edge> edges;
};

}  // namespace

Graph::Graph(int vertices, std::vector<Edge> edges) : starts_(vertices + 1) {
    for (Edge& edge : edges) {
        edge = {std::min(edge.from, edge.to), std::max(edge.from, edge.to), edge.weight};
    }
    const auto ends = [](const Edge& edge) { return std::pair(edge.from, edge.to); };
    std::ranges::sort(edges, {}, ends);
    for (const Edge& edge : edges) {
        if (!edges_.empty() && ends(edges_.back()) == ends(edge)) {
            edges_.back().weight += edge.weight;
        } else if (edge.from != edge.to) {
            edges_.push_back(edge);
            ++starts_[edge.from];
            ++starts_[edge.to];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    arcs_.resize(starts_.back());
    for (const Edge& edge : edges_) {
        arcs_[--starts_[edge.from]] = edge;
        arcs_[--starts_[edge.to]] = {edge.to, edge.from, edge.weight};
    }
}

std::int64_t Graph::cut_weight(const hyflex::Subset& sides) const {
    std::int64_t weight = 0;
    for (const Edge& edge : edges_) {
        weight += sides[edge.from] != sides[edge.to] ? edge.weight : 0;
    }
    return weight;
}

std::uint32_t recognise_graph(jm::File opening) {
    jm::Reader reader(opening);
    const EdgeList list(reader, 2);
    if (!list.weighted || list.edges.empty()) {
        return JM_FOREIGN;
    }
    // With three jobs or three machines, a flow shop can look the same.
    return list.vertices == 3 || list.count == 3 ? JM_READABLE : JM_RECOGNISED;
}

Graph read_graph(jm::File file) {
    jm::Reader reader(file);
    EdgeList list(reader, most_edges + 1);
    if (list.edges.size() < list.count) {
        reader.fail(
            fmt::format("the file ends after {} of its {} edges", list.edges.size(), list.count));
    }
    return {list.vertices, std::move(list.edges)};
}

}  // namespace maxcut
