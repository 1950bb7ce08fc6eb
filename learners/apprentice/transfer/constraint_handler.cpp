#include "apprentice/transfer/constraint_handler.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {
namespace {

using strategy::PenaltyManager;

constexpr double unknown_scale_range = 1e9;
constexpr double searching_decay = 0.99;
// The most that the weight's logarithm can change in a whole budget.
constexpr double usual_range = 30;
constexpr double usual_infeasible_share = 0.005;
constexpr double least_infeasible_trials = 50;
constexpr double increase_on_return = 1.5;

constexpr double first_repair_weight = 1;
constexpr double last_repair_weight = 1000;
constexpr double repair_step_per_trial = 0.0075;
constexpr double repair_temperature_per_weight = 0.03;
constexpr double least_repair_temperature = 0.12;
constexpr double most_repair_temperature = 3;

}  // namespace

void ConstraintHandler::set_unit(double unit, bool declared, const ForwardPass& controls) {
    unit_ = unit;
    penalty_.lower_floor(1 / unknown_scale_range);
    penalty_.raise_ceiling(unknown_scale_range);
    penalty_.set(PenaltyManager::initial_weight * controls.factor(control::first_penalty));
    searching_step_ = declared ? 0 : PenaltyManager::max_step_size;
}

double ConstraintHandler::temperature(double usual, const ForwardPass& controls) const {
    if (!repairing_) {
        return usual;
    }
    return unit_ * controls.factor(control::repair_temperature) *
           std::clamp(repair_temperature_per_weight * penalty_.weight(), least_repair_temperature,
                      most_repair_temperature);
}

void ConstraintHandler::begin_repair() {
    repairing_ = true;
    penalty_.set(first_repair_weight);
}

void ConstraintHandler::end_repair(const ForwardPass& controls) {
    repairing_ = false;
    penalty_.set(PenaltyManager::initial_weight * controls.factor(control::first_penalty));
}

bool ConstraintHandler::observe(const Burst& burst, const ForwardPass& controls) {
    constexpr double usual_target = PenaltyManager::usual_feasible_share;
    if (repairing_) {
        const double risen =
            penalty_.weight() * std::exp(repair_step_per_trial * usual_target * burst.trials);
        penalty_.set(risen < last_repair_weight ? risen : first_repair_weight);
        return false;
    }
    const double odds =
        usual_target / (1 - usual_target) * controls.factor(control::feasible_share);
    searching_step_ *= searching_decay;
    penalty_.observe(
        burst.feasible_trials / burst.trials,
        usual_range * controls.factor(control::penalty_step) * burst.share + searching_step_,
        odds / (1 + odds));
    infeasible_share_ = burst.ends_feasible ? 0 : infeasible_share_ + burst.share;
    infeasible_trials_ = burst.ends_feasible ? 0 : infeasible_trials_ + burst.trials;
    if (infeasible_trials_ < least_infeasible_trials ||
        infeasible_share_ < usual_infeasible_share * controls.factor(control::infeasible_time)) {
        return false;
    }
    penalty_.set(increase_on_return * penalty_.weight());
    infeasible_share_ = infeasible_trials_ = 0;
    return true;
}

}  // namespace apprentice::transfer
