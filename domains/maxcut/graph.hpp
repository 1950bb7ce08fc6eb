#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hyflex/subset.hpp"

namespace maxcut {

inline constexpr int most_vertices = 1'000'000;

struct Edge {
    int from = 0;
    int to = 0;
    std::int64_t weight = 0;
};

class Graph {
public:
    // Parallel edges are merged, and loops, which no cut has, are left out.
    Graph(int vertices, std::vector<Edge> edges);

    int size() const { return static_cast<int>(starts_.size()) - 1; }
    // Each edge once.
    const std::vector<Edge>& edges() const { return edges_; }
    // Those whose `from` is this vertex.
    std::span<const Edge> arcs(int vertex) const {
        return {arcs_.begin() + starts_[vertex], arcs_.begin() + starts_[vertex + 1]};
    }
    std::int64_t cut_weight(const hyflex::Subset& sides) const;

private:
    std::vector<Edge> edges_;
    std::vector<Edge> arcs_;
    std::vector<int> starts_;
};

// Judges by the first lines of a file, and throws if they are foreign.
std::uint32_t recognise_graph(jm::File opening);
Graph read_graph(jm::File file);

}  // namespace maxcut
