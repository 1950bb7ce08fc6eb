#pragma once

#include <array>

#include "hyflex/order_crossover.hpp"
#include "representations/heuristics.hpp"

namespace representations {

// Heuristics for an order of the numbers below a size. They do not know whether the function
// depends on the elements' positions, their order or their neighbours.
class Permutation : public Heuristics {
public:
    static constexpr bool distinct_items = true;

    Permutation(const ScaledProblem& problem, jm::Host host, std::uint64_t seed);

    static jm::Heuristics<Permutation, Solution> heuristics_for(const Problem& problem);
    static Items any_items(const Problem& problem, jm::Random& random);
    // The share of neighbouring pairs, with the two ends, that only one of them has.
    double distance(const Solution& a, const Solution& b);

private:
    // For each element, those that were lately its partners in promising moves.
    class Partners {
    public:
        explicit Partners(int size);
        int draw(std::int64_t element, jm::Random& random) const;
        void add(std::int64_t element, int partner);

    private:
        std::vector<std::array<int, 8>> latest_first_;
    };

    struct Pairing {
        Partners* partners;
        std::int64_t one;
        std::int64_t other;
    };

    using Crossover = void (hyflex::OrderCrossover::*)(const std::vector<int>&,
                                                       const std::vector<int>&, std::vector<int>&);

    void move_randomly(Items& items, int neighbourhood, int variant) override;
    void learn(bool promising) override;

    // The position of another element to pair with the one at `first`.
    int draw_second(const Items& items, int first, int source, const Partners& partners);
    void move_block(Items& items, int first, int second, int length, bool reversed);
    // Notes that the elements before and at this position have become neighbours.
    void note_link(const Items& items, int position);

    void ruin_and_repair(jm::Move& move, Solution& solution, bool contiguous);
    void reinsert(jm::Move& move, Solution& solution);
    void cross(jm::Move& move, Solution& solution, const Solution& mate, Crossover crossover);

    int size_;
    Partners exchanged_;
    Partners adjacent_;
    std::vector<Pairing> pairings_;  // Of the moves in the trial.
    hyflex::OrderCrossover crossover_;
    std::vector<int> positions_;
};

}  // namespace representations
