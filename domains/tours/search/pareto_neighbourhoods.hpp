#pragma once

#include <vector>

#include "tours/search/ab_cycles.hpp"
#include "tours/search/move_memory.hpp"

namespace tour {

struct Neighbourhood {
    static constexpr int recalled = 0;

    int edges;  // The most that one cycle exchanges; or `recalled`, for the repertoire's exchanges.
    bool pairs;  // Whether two cycles are also tried together, as in a double bridge.
};

// Offers the archive those neighbours of the current tour that it wants. A neighbour on the front
// costs little more than the current tour under weights normal to the front, so Lin and Kernighan's
// rule of positive gain, loosened by some slack, spares looking at nearly all others.
class ParetoNeighbourhoods {
public:
    explicit ParetoNeighbourhoods(Workspace& space);

    // `slack` is in mean edges.
    void explore(Neighbourhood neighbourhood, double slack);

private:
    struct Cycle {
        KOptMove exchange;
        Lengths lengths;
    };
    // Cycles that are to be paired.
    struct Cycles {
        void clear();
        void add(double gain, const KOptMove& exchange, const Lengths& lengths);

        std::vector<Cycle> all;
        std::vector<std::pair<double, std::size_t>> by_loss;
    };

    static constexpr int seen_bits = 12;

    void recall();
    void learn_differences();

    void enumerate();
    // A cycle's fingerprint is the sum of its edges'.
    std::uint64_t print(int a, int b) const { return keys_[a] * keys_[b]; }
    void extend(double gain, std::uint64_t edges_print);
    void close(double gain, std::uint64_t edges_print);
    bool removed(int a, int b) const;

    void consider(const KOptMove& exchange, double gain, const Lengths& lengths);
    void try_pairs(Cycles& cycles);
    void offer(const KOptMove& exchange, Rearrangement& rearrangement, const Lengths& lengths);

    Workspace& space_;
    Neighbourhood neighbourhood_{};
    double slack_ = 0;

    MoveMemory memory_;
    AbCycles ab_cycles_;
    Order previous_;  // The last tour for which exchanges were recalled.
    std::vector<KOptMove> halves_;

    Side side_ = Side::incoming;
    std::vector<double> leaving_;  // The cost of each node's edge to the next.
    std::vector<std::uint64_t> keys_;
    std::uint64_t salt_ = 0;  // Sets each exploration's fingerprints apart.
    std::array<std::uint64_t, 1 << seen_bits> seen_{};
    std::uint64_t work_limit_ = 0;
    KOptMove trial_;

    Cycles whole_;      // Those that leave one tour,
    Cycles splitting_;  // and those that need another to do so.
    Tour neighbour_;
    std::size_t inherited_ = 0;  // How many of its flips are the current tour's.
};

}  // namespace tour
