#pragma once

#include "representations/heuristics.hpp"

namespace representations {

// Heuristics for bounded integers. They do not know whether those are amounts or labels.
class Integers : public Heuristics {
public:
    static constexpr bool distinct_items = false;

    Integers(const ScaledProblem& problem, jm::Host host, std::uint64_t seed);

    static jm::Heuristics<Integers, Solution> heuristics_for(const Problem& problem);
    static Items any_items(const Problem& problem, jm::Random& random);
    // The share of variables that differ.
    double distance(const Solution& a, const Solution& b) const;

private:
    struct Change {
        std::int64_t variable;
        std::int64_t step;
    };

    void move_randomly(Items& items, int neighbourhood, int variant) override;
    void learn(bool promising) override;

    // Variables that are not fixed, of which there must be one.
    std::int64_t draw_variable(bool promising);
    // Prefers one whose value differs from the first's.
    std::int64_t draw_second(const Items& items, std::int64_t first, int source);
    std::int64_t draw_step(std::int64_t variable, int source);
    // Clamps the value to the bounds.
    void change(Items& items, std::int64_t variable, std::int64_t value);
    void reassign(Items& items, std::int64_t variable);
    // Turns back at a bound, and returns the step that it took.
    std::int64_t take_step(Items& items, std::int64_t variable, std::int64_t step);
    void extrapolate(Items& items, int variant);

    void optimise_variable(jm::Move& move, Solution& solution, std::int64_t variable, int rounds);
    void coordinate_search(jm::Move& move, Solution& solution);
    void ruin_and_repair(jm::Move& move, Solution& solution, bool contiguous);
    void cross_uniformly(jm::Move& move, Solution& solution, const Solution& mate);
    void cross_at_two_points(jm::Move& move, Solution& solution, const Solution& mate);

    Items free_;
    std::vector<Change> changes_;    // In the trial.
    std::vector<Change> promising_;  // The latest.
    std::size_t promising_count_ = 0;
    Items step_sizes_;            // Of each variable's last promising change.
    std::vector<Items> history_;  // Promising solutions, one in so many.
    std::size_t history_count_ = 0;
};

}  // namespace representations
