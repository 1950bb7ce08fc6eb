#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "tours/search/exchange.hpp"
#include "tours/search/guide.hpp"

namespace tour {

// The nodes that local search has yet to look at. The last to be woken comes first, which keeps
// the search in one place, and in the cache.
class Awake {
public:
    explicit Awake(int size) : listed_(size) {}

    const std::vector<int>& nodes() const { return nodes_; }
    bool empty() const { return nodes_.empty(); }
    void wake(int node) {
        if (listed_[node] == 0) {
            listed_[node] = 1;
            nodes_.push_back(node);
        }
    }
    void wake(std::span<const int> nodes) {
        for (const int node : nodes) {
            wake(node);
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
          ring(solved.size()),
          guide(solved, pool, given_host),
          awake(solved.size()) {}

    // The exchange must be valid.
    void make(const Exchange& exchange) {
        ring.change(Rearrangement(exchange, ring).flips(), exchange.result(problem, ring));
    }
    // In units of about one edge considered.
    std::uint64_t work() const { return edges_considered + guide.work() + ring.reversed() / 8; }

    const Problem& problem;
    jm::Host host;
    jm::Random random;
    Ring ring;
    Guide guide;
    Awake awake;
    // During a kick between clusters and its repair: the ends of the long edges around it, in
    // pairs. A cluster is best entered where the tour enters it already, which no fixed list can
    // know.
    std::vector<int> long_edge_ends;
    std::uint64_t edges_considered = 0;
};

}  // namespace tour
