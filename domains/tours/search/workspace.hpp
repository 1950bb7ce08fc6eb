#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "tours/search/candidate_graph.hpp"
#include "tours/search/k_opt_move.hpp"

namespace tour {

// The nodes that local search has yet to look at. The last to be activated comes first, which keeps
// the search in one region, and in the cache.
class ActiveQueue {
public:
    explicit ActiveQueue(int size) : listed_(size) {}

    const std::vector<int>& nodes() const { return nodes_; }
    bool empty() const { return nodes_.empty(); }
    void activate(int node) {
        if (listed_[node] == 0) {
            listed_[node] = 1;
            nodes_.push_back(node);
        }
    }
    void activate(std::span<const int> nodes) {
        for (const int node : nodes) {
            activate(node);
        }
    }
    int take() {
        const int node = nodes_.back();
        nodes_.pop_back();
        listed_[node] = 0;
        return node;
    }
    void clear() {
        while (!empty()) {
            take();
        }
    }

private:
    std::vector<int> nodes_;
    std::vector<std::uint8_t> listed_;
};

// What one thread's heuristics work on. All of them need at least three nodes.
struct Workspace {
    Workspace(const Problem& solved, const EdgePool& pool, jm::Host given_host, std::uint64_t seed)
        : problem(solved),
          host(given_host),
          random(seed),
          array(solved.size()),
          graph(solved, pool, given_host),
          active(solved.size()) {}

    // The exchange must be valid.
    void make(const KOptMove& exchange) {
        array.change(Rearrangement(exchange, array).flips(), exchange.result(problem, array));
    }
    // In units of about one edge considered.
    std::uint64_t work() const { return edges_considered + graph.work() + array.reversed() / 8; }

    const Problem& problem;
    jm::Host host;
    jm::Random random;
    ArrayTour array;
    CandidateGraph graph;
    ActiveQueue active;
    // During a kick between clusters and its repair: the ends of the long edges around it, in
    // pairs. A cluster is best entered where the tour enters it already, which no fixed list can
    // know.
    std::vector<int> long_edge_ends;
    std::uint64_t edges_considered = 0;
};

}  // namespace tour
