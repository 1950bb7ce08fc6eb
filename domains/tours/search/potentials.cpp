#include "tours/search/potentials.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace tour {
namespace {

// Borůvka's algorithm, which needs no sorting.
class Forest {
public:
    Forest(int size, const std::vector<Edge>& edges)
        : edges_(edges), degrees_(size), parents_(size), cheapest_(size, none) {}

    const std::vector<int>& degrees(const std::vector<float>& potentials) {
        std::ranges::fill(degrees_, 0);
        std::iota(parents_.begin(), parents_.end(), 0);
        bridges_.resize(edges_.size());
        for (std::uint32_t index = 0; index < edges_.size(); ++index) {
            const auto [cost, from, to] = edges_[index];
            bridges_[index] = {rank(cost + potentials[from] + potentials[to], index), from, to};
        }
        while (!bridges_.empty()) {
            join_trees();
            drop_inner_bridges();
        }
        return degrees_;
    }

private:
    static constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();

    // An edge, and the roots of the trees that it joins.
    struct Bridge {
        std::uint64_t rank;
        int from;
        int to;
    };

    // Orders edges by cost and then by index, in one comparison that need not branch.
    static std::uint64_t rank(float cost, std::uint32_t index) {
        const auto bits = std::bit_cast<std::uint32_t>(cost);
        const std::uint64_t ordered = bits ^ (bits >> 31 != 0 ? 0xffffffffU : 0x80000000U);
        return ordered << 32 | index;
    }

    int root(int node) {
        while (parents_[node] != node) {
            node = parents_[node] = parents_[parents_[node]];
        }
        return node;
    }

    void join_trees() {
        for (const auto& [rank, from, to] : bridges_) {
            cheapest_[from] = std::min(cheapest_[from], rank);
            cheapest_[to] = std::min(cheapest_[to], rank);
        }
        for (std::uint64_t& rank : cheapest_) {
            if (rank != none) {
                const Edge& edge = edges_[static_cast<std::uint32_t>(rank)];
                if (const int from = root(edge.from), to = root(edge.to); from != to) {
                    parents_[from] = to;
                    ++degrees_[edge.from];
                    ++degrees_[edge.to];
                }
                rank = none;
            }
        }
    }

    void drop_inner_bridges() {
        for (int node = 0; node < std::ssize(parents_); ++node) {
            parents_[node] = root(node);
        }
        std::size_t kept = 0;
        for (const auto [rank, from, to] : bridges_) {
            bridges_[kept] = {rank, parents_[from], parents_[to]};
            kept += parents_[from] != parents_[to] ? 1 : 0;
        }
        bridges_.resize(kept);
    }

    const std::vector<Edge>& edges_;
    std::vector<int> degrees_;
    std::vector<int> parents_;
    std::vector<std::uint64_t> cheapest_;
    std::vector<Bridge> bridges_;
};

}  // namespace

std::vector<float> find_potentials(int size, const std::vector<Edge>& edges, jm::Host host,
                                   std::uint64_t& work) {
    constexpr int rounds = 35;
    constexpr double first_step = 0.14;
    constexpr double shrinking = 0.93;
    constexpr float momentum = 0.3F;
    // Steps suit the length of each node's edges, which in a cluster is far below the mean.
    std::vector<float> units(size);
    std::vector<int> counts(size);
    for (const Edge& edge : edges) {
        for (const int node : {edge.from, edge.to}) {
            units[node] += (edge.cost - units[node]) / static_cast<float>(++counts[node]);
        }
    }
    Forest forest(size, edges);
    std::vector<float> potentials(size);
    std::vector<float> slopes(size);
    double step = first_step;
    for (int round = 0; round < rounds && !host.expired(); ++round, step *= shrinking) {
        const std::vector<int>& degrees = forest.degrees(potentials);
        for (int node = 0; node < size; ++node) {
            slopes[node] = momentum * slopes[node] + (1 - momentum) * (degrees[node] - 2);
            potentials[node] += step * std::abs(units[node]) * slopes[node];
        }
        work += edges.size();
    }
    return potentials;
}

}  // namespace tour
