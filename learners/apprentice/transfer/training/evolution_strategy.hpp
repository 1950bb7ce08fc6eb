#pragma once

#include <span>
#include <vector>

#include "journeyman/random.hpp"

namespace apprentice::transfer {

// An evolution strategy with antithetic sampling and rank-based fitness shaping (Salimans et al.
// 2017). It starts at the origin, and perturbs each of its first coordinates by 1 or -1.
class EvolutionStrategy {
public:
    using Point = std::vector<float>;

    EvolutionStrategy(std::size_t dimension, std::size_t perturbed, std::uint64_t seed);

    // Successive points are each other's mirror images in the iterate.
    const std::vector<Point>& ask(std::size_t pairs);
    // It is 0 in the coordinates that are not perturbed. `leads` has each point's wins less its
    // losses against the others.
    Point gradient(std::span<const int> leads) const;
    void ascend(const Point& gradient, double step_size);

    // Of the iterates, weighted towards the latest. It is less noisy than they are.
    const Point& average() const { return average_; }

private:
    std::size_t perturbed_;
    Point iterate_;
    Point average_;
    std::vector<Point> points_;
    double generations_ = 0;
    jm::Random random_;
};

}  // namespace apprentice::transfer
