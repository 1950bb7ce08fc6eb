#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "apprentice/transfer/network.hpp"
#include "apprentice/transfer/trial_statistics.hpp"

namespace apprentice::transfer {

// An observation has the weight (progress + 0.005)^2. Raising new weights has the effect of
// discounting old ones, without a pass over all arms.
struct RecencyWeight {
    // `log_prior` is control::prior_count.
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

    // Reads the arm's prior score from that place of a table, which may be empty.
    void set_prior(std::size_t arm, std::span<const float> priors, std::size_t place);
    std::size_t prior_place(std::size_t arm) const { return prior_places_[arm]; }
    Lanes priors(std::size_t block) const { return blocks_[block].prior; }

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
        Lanes prior{};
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
    std::vector<std::size_t> prior_places_;
    TrialStatistics whole_;
};

}  // namespace apprentice::transfer
