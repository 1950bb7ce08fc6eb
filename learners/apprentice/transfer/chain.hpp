#pragma once

#include "apprentice/transfer/constraint_handler.hpp"
#include "apprentice/transfer/policy.hpp"
#include "apprentice/transfer/population.hpp"
#include "apprentice/transfer/repair_time.hpp"
#include "apprentice/transfer/slots.hpp"

namespace apprentice::transfer {

// Metropolis search from the solution in `current_slot`, by the policy's actions. It keeps its best
// in `best_slot`.
class MetropolisChain {
public:
    // The current slot must be filled. `declared_scale` is zero if the domain has none.
    MetropolisChain(jm::Search& search, Policy& policy, Population& population,
                    double declared_scale);

    const jm::Outcome& current() const { return current_; }
    const jm::Outcome& best() const { return best_; }
    std::uint64_t decisions() const { return decisions_; }

    // Makes at least one burst, unless the search is done.
    void search_until(double progress);
    // Applies reductions, such as removing a route, for as long as their violation can be repaired.
    // Returns whether to try again later.
    bool reduce_until(double progress);
    // Goes back to the last feasible solution, if there is one.
    void restore_feasibility();

    // Goes on from whatever the current slot holds, and logs the jump.
    void resume(std::string_view event);
    // Each makes a new member in the current slot, and descends from it.
    void restart();
    void recombine(std::uint32_t crossover, jm::Slot parent, jm::Slot mate);

    // A subproblem's solutions are not kept as the best.
    void set_subproblem(bool in_subproblem) { in_subproblem_ = in_subproblem; }
    void keep_if_best();

private:
    void burst(const Action& action);
    Population::Member& choose_mate(Mate mate);
    void conclude(const ConstraintHandler::Burst& burst);
    void trial(const Action& action, Population::Member* mate, double temperature,
               TrialStatistics& statistics);
    void judge_against_mate(const jm::Outcome& child, Population::Member& mate,
                            TrialStatistics& statistics);
    void accept_candidate(const jm::Outcome& outcome);
    void follow(const HeuristicCall& follower, jm::Outcome& outcome);
    void adopt_descended(jm::Outcome outcome, std::string_view event);
    bool reduce();
    double distance_moved();
    void reprice(jm::Outcome& outcome) const;
    jm::Call call_of(const HeuristicCall& heuristic_call, jm::Slot source, jm::Slot target) const;

    jm::Search& search_;
    Policy& policy_;
    Population& population_;
    jm::Distance distance_{search_};
    std::vector<std::uint32_t> searches_ = policy_.action_space().local_searches();
    std::vector<std::uint32_t> reductions_ = search_.brief().of_kind(JM_REDUCTION);
    RepairTimeModel repair_time_;
    ConstraintHandler constraints_;
    double price_ = jm::infinity;  // Of this burst.
    jm::Outcome current_;
    jm::Outcome best_;
    Population::Member lone_mate_{};
    double next_ancestor_ = 0;
    bool constrained_ = false;  // A solution has been infeasible.
    bool can_return_ = false;   // The feasible slot belongs to the current solution.
    bool in_subproblem_ = false;
    double next_measurement_ = 0;
    std::uint64_t decisions_ = 0;
};

}  // namespace apprentice::transfer
