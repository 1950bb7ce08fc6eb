#pragma once

#include <cstdint>
#include <vector>

#include "apprentice/transfer/network.hpp"
#include "apprentice/transfer/trial_statistics.hpp"

namespace apprentice::transfer {

// An observation has the weight (progress + 0.005)^2. Raising new weights has the effect of
// discounting old ones, without a pass over all arms.
struct RecencyWeight {
    // `log_prior` is hyperparameter::log_prior.
    RecencyWeight(double share_spent, float log_prior);

    float progress;
    float weight;
    float prior;  // The pseudo-count of an arm's prior.
};

// The arms of one choice, as in a multi-armed bandit, with their statistics in this run.
class ArmStatistics {
public:
    explicit ArmStatistics(Role role) : role_(role) {}

    // An empty copy for one context. The statistics of this object are the copy's prior.
    ArmStatistics conditional_copy() const;

    // Returns the arm's index.
    std::size_t add(std::initializer_list<std::pair<std::size_t, float>> static_features);

    Role role() const { return role_; }
    std::size_t size() const { return size_; }
    std::size_t blocks() const { return blocks_.size(); }
    // Of the arms from `block` * lane_count on.
    ActionFeatures action_features(std::size_t block, RecencyWeight now) const;

    // The expected duration of an action with each arm.
    Lanes durations(std::size_t block) const { return blocks_[block].duration; }
    // It is ignored once the arm has been tried.
    void guess_duration(std::size_t arm, float duration);

    void credit(std::size_t arm, TrialStatistics statistics, RecencyWeight now);

private:
    struct Block {
        BasicTrialStatistics<Lanes> evidence;
        Lanes last_use{};
        Lanes uses{};
        Lanes duration{1, 1, 1, 1};
        std::array<Lanes, action_feature::count - action_feature::first_static> static_features{};
    };

    // For each rate, the observed events over those expected at the mean rate of all arms.
    ActionFeatures ratios(std::size_t block, RecencyWeight now) const;

    Role role_;
    const ArmStatistics* parent_ = nullptr;
    std::size_t size_ = 0;
    std::vector<Block> blocks_;
    TrialStatistics whole_;
};

}  // namespace apprentice::transfer
