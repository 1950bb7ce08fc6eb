#pragma once

#include <compare>
#include <vector>

#include "anneal/slots.hpp"
#include "journeyman/random.hpp"
#include "strategy/operator_selection.hpp"
#include "strategy/penalty.hpp"

namespace anneal {

using strategy::PenaltyManager;

// Compared lexicographically; less is better.
struct Fitness {
    double violation = jm::infinity;
    double objective = jm::infinity;

    static Fitness of(const jm::Outcome& outcome) { return {outcome.violation, outcome.objective}; }
    bool feasible() const { return violation == 0; }
    auto operator<=>(const Fitness&) const = default;
};

// Metropolis search from the solution in `current_slot`, which keeps its best in `best_slot`.
// Temperatures and penalty weights are in units of `scale`.
class MetropolisChain {
public:
    static constexpr int burst = 8;

    // The current slot must be filled.
    MetropolisChain(jm::Search& search, double scale);

    const Fitness& current() const { return current_; }
    const Fitness& best() const { return best_; }
    PenaltyManager& penalty() { return penalty_; }

    // Makes a burst of calls to one operator, then adapts the penalty weight by `step_size`. A
    // violation up to `tolerance` counts as feasible for that.
    void advance(double temperature, double step_size, double tolerance = 0);
    // Calls a reduction, and returns whether it changed the solution.
    bool reduce();
    // Continues from another slot's solution.
    void move_to(jm::Slot slot);
    // Keeps the slot's solution if it is the best.
    void consider(jm::Slot slot);
    // A subproblem's solutions are not kept as the best.
    void set_subproblem(bool in_subproblem) { in_subproblem_ = in_subproblem; }
    // A heuristic is credited only for what a step gains beyond this share of the temperature.
    void discount_gains(double share) { discount_ = share; }

private:
    struct Operator {
        std::uint32_t heuristic = 0;
        double strength = 0;    // Both intensity and depth.
        bool descends = false;  // A local search follows, and the two are one move.
    };

    void add_operators();
    jm::Outcome perturb_and_descend(jm::Call call);
    void keep_if_best(jm::Slot slot, const Fitness& fitness);

    jm::Search& search_;
    double scale_;
    jm::Random random_;
    strategy::AdaptiveOperatorSelection<Operator> operators_;
    PenaltyManager penalty_;
    std::vector<std::uint32_t> local_searches_;
    std::vector<std::uint32_t> reductions_;
    Fitness current_;
    Fitness best_;
    double discount_ = 0;
    std::uint64_t bursts_ = 0;
    bool in_subproblem_ = false;
};

}  // namespace anneal
