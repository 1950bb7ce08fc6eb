#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/random.hpp"

namespace tsils {

// From the distribution Beta(a, b), for a and b of at least 1.
double draw_beta(double a, double b, jm::Random& random);

// Thompson sampling over a sliding window of observations.
class Bandit {
public:
    Bandit(std::size_t arms, std::size_t window) : arms_(arms), window_(window) {}

    int choose(jm::Random& random) const;
    void observe(int arm, bool won);

private:
    struct Arm {
        double wins = 0;
        double losses = 0;
    };
    struct Observation {
        std::uint8_t arm;
        bool won;
    };

    double& count_of(Observation observation) {
        return observation.won ? arms_[observation.arm].wins : arms_[observation.arm].losses;
    }

    std::vector<Arm> arms_;
    std::size_t window_;
    std::vector<Observation> observations_;  // A ring buffer.
    std::size_t oldest_ = 0;
};

}  // namespace tsils
