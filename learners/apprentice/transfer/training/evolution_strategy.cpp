#include "apprentice/transfer/training/evolution_strategy.hpp"

#include <cmath>

namespace apprentice::transfer {
namespace {

// Polynomial-decay averaging: iterate t has a weight that grows as t^(recency - 1).
constexpr double recency = 5;

}  // namespace

EvolutionStrategy::EvolutionStrategy(std::size_t dimension, std::size_t perturbed,
                                     std::uint64_t seed)
    : perturbed_(perturbed), iterate_(dimension), average_(dimension), random_(seed) {}

const std::vector<EvolutionStrategy::Point>& EvolutionStrategy::ask(std::size_t pairs) {
    points_.assign(2 * pairs, iterate_);
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        for (std::size_t axis = 0; axis < perturbed_; ++axis) {
            const float perturbation = random_.chance(0.5) ? 1 : -1;
            points_[2 * pair][axis] += perturbation;
            points_[2 * pair + 1][axis] -= perturbation;
        }
    }
    return points_;
}

EvolutionStrategy::Point EvolutionStrategy::gradient(std::span<const int> leads) const {
    Point sums(iterate_.size());
    for (std::size_t index = 0; index < points_.size(); ++index) {
        const float fitness =
            static_cast<float>(leads[index]) / static_cast<float>(points_.size() - 1);
        for (std::size_t axis = 0; axis < perturbed_; ++axis) {
            sums[axis] += fitness * (points_[index][axis] - iterate_[axis]);
        }
    }
    return sums;
}

void EvolutionStrategy::ascend(const Point& gradient, double step_size) {
    const auto newest = static_cast<float>(recency / (recency + generations_++));
    for (std::size_t axis = 0; axis < iterate_.size(); ++axis) {
        iterate_[axis] += static_cast<float>(step_size * gradient[axis]);
        average_[axis] = std::lerp(average_[axis], iterate_[axis], newest);
    }
}

}  // namespace apprentice::transfer
