#pragma once

#include <vector>

#include "tours/classic/scratch.hpp"

namespace tour::classic {

// Goes from a random city to the nearest unvisited one, again and again.
Order nearest_neighbour_order(Scratch& scratch);

// Heuristic 5. Random cities leave the tour, and each returns to the edge whose ends are nearest
// to it. As in the original, the length of that edge plays no part.
class Insertion {
public:
    explicit Insertion(Scratch& scratch) : scratch_(scratch), links_(scratch.size) {}

    // Returns the length added. Past the deadline, it leaves the order as it was.
    double rebuild(Order& order, double share);

private:
    static constexpr int absent = -1;

    struct Link {
        int previous;
        int next;
        double rank;  // Rises along the order.
    };

    // The edge that leads to a city.
    struct Edge {
        int to = absent;
        double legs = jm::infinity;
    };

    void link(const Order& order);
    double remove(int city);
    double insert(int city, Edge edge);
    Edge nearest_edge(int city);
    void consider(Edge edge, Edge& best) const;

    Scratch& scratch_;
    std::vector<Link> links_;
    int first_ = 0;
};

}  // namespace tour::classic
