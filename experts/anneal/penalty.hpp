#pragma once

#include <algorithm>
#include <cmath>

namespace anneal {

// The price of violation, in typical small moves. It is steered so that the walk is feasible for a
// set share of its steps.
class PenaltyManager {
public:
    static constexpr double initial_weight = 30;
    // A pace is the most that one observation changes the price's logarithm.
    static constexpr double max_step_size = 0.06;

    double weight() const { return weight_; }
    // Whether the price has risen as far as can help.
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
