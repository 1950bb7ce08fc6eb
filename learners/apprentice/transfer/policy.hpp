#pragma once

#include <vector>

#include "apprentice/transfer/action_space.hpp"
#include "apprentice/transfer/feature_extractor.hpp"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

// The apprentice's heuristic selection and move acceptance in one search.
class Policy {
public:
    Policy(const Weights& weights, const jm::Brief& brief, std::uint64_t seed);

    // Forgets the costs seen so far.
    void begin(double cost, double progress);

    Action choose(double progress);
    // The Metropolis threshold, cost - T log(u). Drawing it before the trial lets a domain stop
    // early.
    double threshold(double cost);
    void learn(const Action& action, const TrialStatistics& statistics, double cost,
               double progress);

    const ActionSpace& action_space() const { return action_space_; }
    jm::Random& random() { return random_; }
    FeatureExtractor& extractor() { return extractor_; }
    double temperature() const { return temperature_; }

private:
    RecencyWeight recency_weight(double progress) const;
    std::size_t draw(const ArmStatistics& arms, RecencyWeight now);

    const Weights& weights_;
    jm::Random random_;
    ActionSpace action_space_;
    FeatureExtractor extractor_;
    ForwardPass forward_pass_;
    double temperature_ = 0;
    std::size_t searches_tried_ = 0;
    std::vector<Lanes> odds_;
};

}  // namespace apprentice::transfer
