#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "tours/search/problem.hpp"

namespace tour {

// Nodes, numbered from 0, as they are visited.
using Order = std::vector<int>;

// The reversal of `count` positions from `first` on, which may wrap around the end.
struct Flip {
    int first = 0;
    int count = 0;

    bool operator==(const Flip&) const = default;
};

// What local search has established of a tour: its don't-look bits.
struct DontLookBits {
    std::uint64_t preference = 0;  // The fingerprint of the preference that the rest holds for.
    int search_level = 0;          // Of the most thorough search of all nodes; 0 if there was none.
    double score = 0;              // Under that preference, when no node was last active.
    std::vector<int> active;       // The nodes whose edges have changed since.
    // What the classic searches have swept for in vain.
    bool against_one_reversal = false;
    bool against_two_reversals = false;
};

// A solution: an order that it shares with its relatives, and a few flips of its own. Copying one,
// or making a neighbour for the archive, thus takes the same time at any size.
struct Tour {
    std::shared_ptr<const Order> base;
    std::vector<Flip> flips;
    Lengths lengths{};
    DontLookBits dont_look;

    static Tour of(const Problem& problem, Order order);

    void unfold(Order& order) const;
};

// Counts the edges of one tour that another lacks.
class Comparison {
public:
    explicit Comparison(const Problem& problem) : directed_(problem.directed()) {}

    int differing_edges(const Tour& a, const Tour& b);

private:
    bool directed_;
    Order order_;
    std::vector<int> next_;
};

}  // namespace tour
