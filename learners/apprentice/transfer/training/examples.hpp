// What teachers chose, in the terms in which the apprentice would have seen the choice.
#pragma once

#include <vector>

#include "apprentice/transfer/action_space.hpp"
#include "journeyman/learner.hpp"

namespace apprentice::transfer {

// One pick from a menu. All members are floats, so that many make a matrix.
struct Example {
    static constexpr std::size_t most_arms = 16;
    static constexpr std::size_t most_rises = 8;

    SearchState search_state;
    // The teacher's comes first. A larger menu is sampled.
    std::array<Vector<action_feature::count>, most_arms> arm_features{};
    float arm_count = 0;
    // The next rises in cost, in yardsticks: negative if rejected, and zero past the last.
    Vector<most_rises> rises{};
    float picks_a_move = 0;
};

// Calls that share a verdict.
struct Chain {
    HeuristicCall opener;
    std::optional<HeuristicCall> follower;  // The longest of the later calls.
    double before = 0;
    double after = 0;  // Infinite if it was abandoned.
    double duration = 0;
    double progress = 0;
    double distance = 0;  // NaN if the domain has none.
    bool varied = false;  // The later calls were of several heuristics.
    bool accepted = false;
    bool survey = false;
    bool opens_window = false;
};

// Joins one run's steps into chains, batch by batch.
class ChainReader {
public:
    void add(const jm_steps& steps);
    const std::vector<Chain>& chains() const { return chains_; }

private:
    std::vector<Chain> chains_;
    std::uint64_t window_ = 0;
    std::uint64_t chain_ = 0;
    double longest_follower_ = 0;
};

// Follows a run as if it were the apprentice's own, and adds the picks of about that many
// decisions. Scores are shares of time, so a chain is taken in proportion to its duration.
void replay(const std::vector<Chain>& chains, const jm::Brief& brief, const Readout& readout,
            double decisions, jm::Random& random, std::vector<Example>& examples);

// The share of each run among those on one instance. It halves with each run that did better.
std::vector<double> rank_weights(const std::vector<const jm_run_info*>& runs);

}  // namespace apprentice::transfer
