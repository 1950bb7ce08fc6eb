#pragma once

#include <algorithm>
#include <cmath>

namespace anneal {

// The price of violation, in typical small moves. It is steered so that the walk is feasible for a
// set share of its steps.
class Price {
public:
    static constexpr double first = 30;
    // A pace is the most that one observation changes the price's logarithm.
    static constexpr double quickest_pace = 0.06;

    double level() const { return level_; }
    // Whether the price has risen as far as can help.
    bool exhausted() const { return level_ >= highest; }

    void observe(double share_feasible, double pace) {
        set(level_ * std::exp(std::min(pace, quickest_pace) * (feasible_share - share_feasible)));
    }
    void set(double level) { level_ = std::clamp(level, lowest_, highest); }
    void lower_floor(double factor) { lowest_ *= factor; }

private:
    static constexpr double feasible_share = 0.3;
    static constexpr double highest = 1000;

    double lowest_ = 0.01;
    double level_ = first;
};

}  // namespace anneal
