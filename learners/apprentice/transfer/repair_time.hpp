#pragma once

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {

// Predicts a repair's time as the longest so far times sqrt(damage / greatest damage so far). A
// call cannot be interrupted, and a local search after a large perturbation may take the whole
// budget.
class RepairTimeModel {
public:
    // `damage` is a rise in cost, and `time` a share of the budget.
    void note(double damage, double time) {
        greatest_damage_ = std::max(greatest_damage_, damage);
        longest_time_ = std::max(longest_time_, time);
    }

    bool affordable(double damage) const {
        return greatest_damage_ == 0 || damage <= safe_growth * greatest_damage_ ||
               longest_time_ * std::sqrt(damage / greatest_damage_) < most_time;
    }

private:
    static constexpr double safe_growth = 4;
    static constexpr double most_time = 0.02;

    double greatest_damage_ = 0;
    double longest_time_ = 0;
};

}  // namespace apprentice::transfer
