#pragma once

#include <algorithm>
#include <cmath>

namespace strategy {

// The adaptive penalty weight on violation, in units of the cost scale. Each observation multiplies
// it by exp(step size * (target - feasible share)), so that that share of the steps ends feasible.
class PenaltyManager {
public:
    static constexpr double initial_weight = 30;
    static constexpr double usual_feasible_share = 0.3;
    // A step size bounds the change in the weight's logarithm from one observation.
    static constexpr double max_step_size = 0.06;

    double weight() const { return weight_; }
    bool at_maximum() const { return weight_ >= highest_; }

    void observe(double share_feasible, double step_size, double target = usual_feasible_share) {
        set(weight_ * std::exp(std::min(step_size, max_step_size) * (target - share_feasible)));
    }
    void set(double weight) { weight_ = std::clamp(weight, lowest_, highest_); }
    void lower_floor(double factor) { lowest_ *= factor; }
    void raise_ceiling(double factor) { highest_ *= factor; }

private:
    double lowest_ = 0.01;
    double highest_ = 1000;
    double weight_ = initial_weight;
};

}  // namespace strategy
