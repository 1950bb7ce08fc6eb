#pragma once

#include <vector>

#include "journeyman/random.hpp"

namespace representations {

// Chooses among arms in proportion to their recent successes for each unit of cost.
class ProbabilityMatching {
public:
    explicit ProbabilityMatching(int count) : arms_(count) {}

    int choose(jm::Random& random) {
        double sum = 0;
        for (const Arm& arm : arms_) {
            sum += arm.rate;
        }
        double left = random.uniform(0, sum);
        chosen_ = 0;
        while (chosen_ + 1 < std::ssize(arms_) && (left -= arms_[chosen_].rate) >= 0) {
            ++chosen_;
        }
        if (random.chance(uniform_share)) {
            chosen_ = random.below(static_cast<int>(arms_.size()));
        }
        return chosen_;
    }

    // For the last choice.
    void credit(double success, double cost) {
        Arm& arm = arms_[chosen_];
        const double decay = 1 - cost / horizon;
        arm.successes = decay * arm.successes + success;
        arm.cost = decay * arm.cost + cost;
        arm.rate = arm.successes / arm.cost;
    }

private:
    static constexpr double uniform_share = 0.1;
    static constexpr double horizon = 300;

    struct Arm {
        double successes = 1;
        double cost = 4;
        double rate = successes / cost;
    };

    std::vector<Arm> arms_;
    int chosen_ = 0;
};

}  // namespace representations
