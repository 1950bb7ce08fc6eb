// The thirteen heuristics that HyFlex has for the travelling salesman, under their own numbers.
#pragma once

#include <memory>
#include <vector>

#include "hyflex/order_crossover.hpp"
#include "tours/classic/descent.hpp"
#include "tours/classic/insertion.hpp"

namespace tour::classic {

// The problem has one objective and is not directed, and its tours have no flips.
class Heuristics {
public:
    static std::vector<jm::Heuristic> list();

    Heuristics(const Problem& problem, const NeighbourLists& neighbour_lists, jm::Host host,
               std::uint64_t seed)
        : scratch_(problem, neighbour_lists, host, seed) {}
    Heuristics(const Heuristics&) = delete;
    Heuristics& operator=(const Heuristics&) = delete;

    void construct(Tour& tour);
    void apply(jm::Move& move, Tour& tour, const Tour* mate);

    const Scratch& scratch() const { return scratch_; }

private:
    void perturb(const jm::Move& move, Tour& tour, const Tour* mate);
    void descend(Tour& tour, Descent::Rule rule, double depth);
    std::shared_ptr<Order> copy_of(const Order& order);

    Scratch scratch_;
    Insertion insertion_{scratch_};
    Descent descent_{scratch_};
    hyflex::OrderCrossover crossover_{scratch_.size, scratch_.random};
    std::vector<std::shared_ptr<Order>> orders_;  // Each is reused once no tour holds it.
};

}  // namespace tour::classic
