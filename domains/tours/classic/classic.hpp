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

    Heuristics(const Problem& problem, const Vicinity& vicinity, jm::Host host, std::uint64_t seed)
        : kit_(problem, vicinity, host, seed) {}
    Heuristics(const Heuristics&) = delete;
    Heuristics& operator=(const Heuristics&) = delete;

    void construct(Tour& tour);
    void apply(jm::Move& move, Tour& tour, const Tour* mate);

    const Toolkit& kit() const { return kit_; }

private:
    void perturb(const jm::Move& move, Tour& tour, const Tour* mate);
    void descend(Tour& tour, Descent::Rule rule, double depth);
    std::shared_ptr<Order> copy_of(const Order& order);

    Toolkit kit_;
    Insertion insertion_{kit_};
    Descent descent_{kit_};
    hyflex::OrderCrossover crossover_{kit_.size, kit_.random};
    std::vector<std::shared_ptr<Order>> orders_;  // Each is reused once no tour holds it.
};

}  // namespace tour::classic
