#pragma once

#include <vector>

#include "apprentice/transfer/action_space.hpp"
#include "apprentice/transfer/feature_extractor.hpp"
#include "journeyman/random.hpp"

namespace apprentice::transfer {

// The priors of the weights for these heuristics, if any. Throws jm::BadInput if they do not fit.
std::span<const float> priors_for(const Weights& weights, const jm::Brief& brief);

// The apprentice's heuristic selection, move acceptance and other controls in one search.
class Policy {
public:
    Policy(const Weights& weights, const jm::Brief& brief, std::uint64_t seed,
           const FeatureExtractor::Setup& setup = {});

    // Forgets the costs seen so far.
    void begin(double cost, double progress);

    // Crossovers are chosen only if there is a mate.
    Action choose(double progress, bool has_mate = false);
    // The Metropolis threshold, cost - T log(u). Drawing it before the trial lets a domain stop
    // early.
    double threshold(double cost, double temperature);
    void learn(const Action& action, const TrialStatistics& statistics, double cost,
               double progress);

    const ActionSpace& action_space() const { return action_space_; }
    jm::Random& random() { return random_; }
    FeatureExtractor& extractor() { return extractor_; }
    const ForwardPass& controls() const { return forward_pass_; }
    const FeatureMoments& moments() const { return moments_; }
    double temperature() const { return temperature_; }
    bool warm() const { return extractor_.cost_scale() > 0; }

private:
    RecencyWeight recency_weight(double progress) const;
    std::size_t draw(const ArmStatistics& arms, std::size_t count, RecencyWeight now);
    void update_controls(double progress);

    const Weights& weights_;
    jm::Random random_;
    ActionSpace action_space_;
    FeatureExtractor::Setup setup_;
    FeatureExtractor extractor_;
    ForwardPass forward_pass_;
    FeatureMoments moments_;
    double temperature_ = 0;
    double updated_at_ = 0;
    std::size_t searches_tried_ = 0;
    std::vector<Lanes> odds_;
    // Decayed sums over all actions, and over the crossovers among them.
    TrialStatistics all_;
    TrialStatistics crossovers_;
};

}  // namespace apprentice::transfer
