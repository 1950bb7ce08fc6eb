// The heuristics of Adriaensen, Ochoa and Nowé (2015).
#pragma once

#include <array>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "maxcut/graph.hpp"

namespace maxcut {

struct Cut {
    Cut() = default;
    Cut(const Graph& graph, hyflex::Subset its_sides);

    bool operator==(const Cut& other) const { return sides == other.sides; }

    hyflex::Subset sides;
    std::vector<std::int64_t> gains;  // What flipping each vertex would add to the weight.
    std::int64_t weight = 0;
};

class Heuristics {
public:
    Heuristics(const Graph& graph, jm::Host host, std::uint64_t seed);

    static jm::Heuristics<Heuristics, Cut> heuristics();

    // In random order, each vertex takes the side that cuts more of its edges to earlier ones.
    Cut greedy_cut();
    const Graph& graph() const { return graph_; }

private:
    void flip(jm::Move& move, Cut& cut, int vertex) const;
    void descend(jm::Move& move, Cut& cut, bool steepest);
    // Frees a number of random vertices, perhaps with their neighbours.
    void ruin(int count, bool with_neighbours);
    // The weight that a freed vertex would cut on each side, among the vertices that are placed.
    std::array<std::int64_t, 2> placement_gains(const hyflex::Subset& sides, int vertex) const;
    void recreate_greedily(jm::Move& move, Cut& cut);

    void flip_best_pair(jm::Move& move, Cut& cut) const;
    void flip_randomly(jm::Move& move, Cut& cut);
    void flip_pairs_randomly(jm::Move& move, Cut& cut);
    void reinsert_randomly(jm::Move& move, Cut& cut);
    void cross_at_one_point(jm::Move& move, Cut& cut, const Cut& mate);
    void cross_by_groups(jm::Move& move, Cut& cut, const Cut& mate);

    const Graph& graph_;
    jm::Host host_;
    jm::Random random_;
    std::vector<int> connected_;  // The vertices that have a neighbour.
    // Vertices that a call has freed, or found improving, and a mark on each. Empty between calls.
    std::vector<int> listed_;
    hyflex::Subset marked_;
    std::vector<std::array<std::int64_t, 2>> placement_gains_;
    std::vector<std::pair<std::int64_t, int>> heap_;
};

}  // namespace maxcut
