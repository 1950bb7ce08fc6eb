#pragma once

#include "apprentice/transfer/network.hpp"
#include "journeyman/base.hpp"
#include "strategy/penalty.hpp"

namespace apprentice::transfer {

// The penalty weight on violation. It adapts to a target share of feasible trials, and in a repair,
// where there is no feasible solution to return to, it rises quickly with the temperature.
class ConstraintHandler {
public:
    // Until there is a unit of cost, the price is infinite. A declared cost scale implies that a
    // unit of violation is of about that size; a measured one does not.
    void set_unit(double unit, bool declared, const ForwardPass& controls);

    double unit() const { return unit_; }
    double price() const { return unit_ > 0 ? unit_ * penalty_.weight() : jm::infinity; }
    bool repairing() const { return repairing_; }
    // Of a burst, given that of the policy.
    double temperature(double usual, const ForwardPass& controls) const;

    void begin_repair();
    void end_repair(const ForwardPass& controls);

    struct Burst {
        double trials;
        double feasible_trials;
        double share;  // Of the budget.
        bool ends_feasible;
    };
    // Adapts the weight, and returns whether to go back to the last feasible solution, since a
    // forced repair would undo what the search has gained.
    bool observe(const Burst& burst, const ForwardPass& controls);

private:
    strategy::PenaltyManager penalty_;
    double unit_ = 0;
    bool repairing_ = false;
    double searching_step_ = 0;  // Added to the step size until the weight has found its scale.
    double infeasible_share_ = 0;
    double infeasible_trials_ = 0;
};

}  // namespace apprentice::transfer
