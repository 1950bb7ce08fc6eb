#pragma once

#include <cstdint>
#include <vector>

#include "apprentice/transfer/network.hpp"
#include "apprentice/transfer/trial_statistics.hpp"

namespace apprentice::transfer {

// Later evidence counts for more. Weighing it up spares ageing all the earlier.
struct RecencyWeight {
    // `caution` is the habit of that name.
    RecencyWeight(double share_spent, float log_prior);

    float progress;
    float weight;
    float prior;  // The weight of what is assumed of an option.
};

// Options that compete for time, with what this run has shown of each.
class ArmStatistics {
public:
    explicit ArmStatistics(Role role) : role_(role) {}

    // An empty copy for one case of many. What this one is credited with is its first guess.
    ArmStatistics conditional_copy() const;

    // Returns the option's number. `marks` are the traits that never change.
    std::size_t add(std::initializer_list<std::pair<std::size_t, float>> static_features);

    Role role() const { return role_; }
    std::size_t size() const { return size_; }
    std::size_t blocks() const { return blocks_.size(); }
    // Of the options from `block` * lane_count on.
    ActionFeatures action_features(std::size_t block, RecencyWeight now) const;

    // How long a decision for each option is expected to last.
    Lanes durations(std::size_t block) const { return blocks_[block].duration; }
    // It is ignored once the option has been tried.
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

    // For each rate, the events seen over those expected at the menu's rate.
    ActionFeatures ratios(std::size_t block, RecencyWeight now) const;

    Role role_;
    const ArmStatistics* parent_ = nullptr;
    std::size_t size_ = 0;
    std::vector<Block> blocks_;
    TrialStatistics whole_;
};

}  // namespace apprentice::transfer
