// Behavioural cloning data: the teachers' choices, with the features that the apprentice would have
// had.
#pragma once

#include <vector>

#include "apprentice/transfer/action_space.hpp"
#include "journeyman/learner.hpp"

namespace apprentice::transfer {

// One choice of an arm. All members are floats, so that an array of examples is a matrix.
struct Example {
    static constexpr std::size_t most_arms = 16;
    static constexpr std::size_t most_rises = 8;

    SearchState search_state;
    // The teacher's arm comes first. The others are sampled if there are too many.
    std::array<Vector<action_feature::count>, most_arms> arm_features{};
    Vector<most_arms> prior_places{};  // As in PriorLayout; negative if it has none.
    Vector<most_arms> priors{};        // The network learns what these leave unexplained.
    float arm_count = 0;
    // The next rises in cost, in units of the cost scale: negative if rejected, and zero as
    // padding.
    Vector<most_rises> rises{};
    float picks_a_move = 0;
};

// Calls that share one acceptance decision.
struct Chain {
    HeuristicCall opener;
    std::optional<HeuristicCall> follower;  // The longest of the later calls.
    double before = 0;
    double after = 0;  // Infinite if it was abandoned.
    double duration = 0;
    double progress = 0;
    double distance = 0;  // NaN if the domain has none.
    int calls = 1;        // Of the opener, before any other heuristic.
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

// The teachers' shares of the time, in each choice of the arms of one set of heuristics.
class TimeShares {
public:
    void add(const Action& action, double weight);
    // Scores that would give those shares, laid out for so many heuristics.
    std::vector<float> priors(std::size_t heuristics) const;
    double crossover_share() const { return all_ > 0 ? crossovers_ / all_ : 0; }

private:
    struct Share {
        double chosen = 0;
        double even = 0;  // What uniform selection would have given.
    };

    std::vector<Share> shares_;
    double all_ = 0;
    double crossovers_ = 0;
};

// Replays a run through the feature extractor, and adds the examples of about that many decisions.
// Scores are shares of time, so a chain is sampled in proportion to its duration. `shares` may be
// null.
void replay(const std::vector<Chain>& chains, const jm::Brief& brief, const Readout& readout,
            double decisions, jm::Random& random, std::vector<Example>& examples,
            TimeShares* shares = nullptr);

// Weights of the runs on one instance, proportional to 2^-rank and summing to 1.
std::vector<double> rank_weights(const std::vector<const jm_run_info*>& runs);

}  // namespace apprentice::transfer
