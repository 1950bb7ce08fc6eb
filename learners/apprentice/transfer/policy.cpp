#include "apprentice/transfer/policy.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {

Policy::Policy(const Weights& weights, const jm::Brief& brief, std::uint64_t seed)
    : weights_(weights),
      random_(seed),
      action_space_(brief),
      extractor_(0, 0, 0),
      forward_pass_(weights, extractor_.search_state()) {}

void Policy::begin(double cost, double progress) {
    extractor_ =
        FeatureExtractor(cost, progress, weights_.readout.hyperparameters[hyperparameter::novelty]);
    temperature_ = 0;
}

RecencyWeight Policy::recency_weight(double progress) const {
    return {progress, weights_.readout.hyperparameters[hyperparameter::log_prior]};
}

// Each local search is tried first, since a large instance may leave time for little else.
Action Policy::choose(double progress) {
    const RecencyWeight now = recency_weight(progress);
    const std::vector<std::size_t>& first_moves = action_space_.local_search_moves();
    return action_space_.compose([&](const ArmStatistics& arms) {
        return arms.role() == Role::move && searches_tried_ < first_moves.size()
                   ? first_moves[searches_tried_++]
                   : draw(arms, now);
    });
}

// Softmax selection with probability proportional to 2^score / duration, since scores are shares of
// time and not of calls.
std::size_t Policy::draw(const ArmStatistics& arms, RecencyWeight now) {
    odds_.resize(std::max(odds_.size(), arms.blocks()));
    for (std::size_t block = 0; block < arms.blocks(); ++block) {
        odds_[block] =
            rough_exp2(forward_pass_.scores(arms.role(), arms.action_features(block, now)) -
                       rough_log2(arms.durations(block)));
    }
    const auto odds_of = [&](std::size_t arm) { return odds_[arm / lane_count][arm % lane_count]; };
    double left = 0;
    for (std::size_t arm = 0; arm < arms.size(); ++arm) {
        left += odds_of(arm);
    }
    left *= random_.uniform();
    std::size_t arm = 0;
    while (arm + 1 < arms.size() && (left -= odds_of(arm)) >= 0) {
        ++arm;
    }
    return arm;
}

double Policy::threshold(double cost) {
    return cost + FeatureExtractor::tolerance(cost) -
           temperature_ * std::log(1 - random_.uniform());
}

void Policy::learn(const Action& action, const TrialStatistics& statistics, double cost,
                   double progress) {
    action_space_.credit(action, statistics, recency_weight(progress));
    if (extractor_.advance(statistics, cost, progress)) {
        forward_pass_ = ForwardPass(weights_, extractor_.search_state());
        temperature_ = extractor_.cost_scale() *
                       std::exp(static_cast<double>(forward_pass_.log_temperature()));
    }
}

}  // namespace apprentice::transfer
