#pragma once

#include <algorithm>
#include <cmath>

namespace anneal {

// The adaptive penalty weight on violation, in units of the cost scale. Each observation multiplies
// it by exp(step size * (0.3 - feasible share)), so that 30% of the steps end feasible.
class PenaltyManager {
public:
    static constexpr double initial_weight = 30;
    // A step size bounds the change in the weight's logarithm from one observation.
    static constexpr double max_step_size = 0.06;

    double weight() const { return weight_; }
    bool at_maximum() const { return weight_ >= highest; }

    void observe(double share_feasible, double step_size) {
        set(weight_ *
            std::exp(std::min(step_size, max_step_size) * (feasible_share - share_feasible)));
    }
    void set(double weight) { weight_ = std::clamp(weight, lowest_, highest); }
    void lower_floor(double factor) { lowest_ *= factor; }

private:
    static constexpr double feasible_share = 0.3;
    static constexpr double highest = 1000;

    double lowest_ = 0.01;
    double weight_ = initial_weight;
};

}  // namespace anneal
