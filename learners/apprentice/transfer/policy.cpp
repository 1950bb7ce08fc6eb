#include "apprentice/transfer/policy.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace apprentice::transfer {

std::span<const float> priors_for(const Weights& weights, const jm::Brief& brief) {
    const auto found = weights.priors.find(brief.signature());
    if (found == weights.priors.end()) {
        return {};
    }
    if (found->second.size() != PriorLayout(brief.heuristics().size()).size()) {
        throw jm::BadInput("the model is damaged: its priors do not fit these heuristics");
    }
    return found->second;
}

Policy::Policy(const Weights& weights, const jm::Brief& brief, std::uint64_t seed,
               const FeatureExtractor::Setup& setup)
    : weights_(weights),
      random_(seed),
      action_space_(brief, priors_for(weights, brief), setup.counts_calls),
      setup_(setup),
      extractor_(0, 0, setup),
      forward_pass_(weights, extractor_.search_state()) {
    setup_.novelty = forward_pass_[control::novelty];
    setup_.warm_up = forward_pass_.factor(control::warm_up);
}

void Policy::begin(double cost, double progress) {
    extractor_ = FeatureExtractor(cost, progress, setup_);
    temperature_ = 0;
}

RecencyWeight Policy::recency_weight(double progress) const {
    return {progress, forward_pass_[control::prior_count]};
}

// Each local search is tried first, since a large instance may leave time for little else.
Action Policy::choose(double progress, bool has_mate) {
    const RecencyWeight now = recency_weight(progress);
    const std::vector<std::size_t>& first_moves = action_space_.local_search_moves();
    return action_space_.compose([&](const ArmStatistics& arms) {
        if (arms.role() != Role::move) {
            return draw(arms, arms.size(), now);
        }
        return searches_tried_ < first_moves.size()
                   ? first_moves[searches_tried_++]
                   : draw(arms, has_mate ? arms.size() : action_space_.first_crossover(), now);
    });
}

// Softmax selection among the first arms, with probability proportional to 2^score / duration,
// since scores are shares of time and not of calls.
std::size_t Policy::draw(const ArmStatistics& arms, std::size_t count, RecencyWeight now) {
    odds_.resize(std::max(odds_.size(), arms.blocks()));
    for (std::size_t block = 0; block * lane_count < count; ++block) {
        odds_[block] =
            rough_exp2(forward_pass_.scores(arms.role(), arms.action_features(block, now)) +
                       arms.priors(block) - rough_log2(arms.durations(block)));
    }
    const auto odds_of = [&](std::size_t arm) { return odds_[arm / lane_count][arm % lane_count]; };
    double left = 0;
    for (std::size_t arm = 0; arm < count; ++arm) {
        left += odds_of(arm);
    }
    left *= random_.uniform();
    std::size_t arm = 0;
    while (arm + 1 < count && (left -= odds_of(arm)) >= 0) {
        ++arm;
    }
    return arm;
}

double Policy::threshold(double cost, double temperature) {
    // The 24 bits of a float resolve any probability that matters, and its logarithm is faster.
    return cost + FeatureExtractor::tolerance(cost) -
           temperature * std::log(static_cast<float>(1 - random_.uniform()));
}

void Policy::learn(const Action& action, const TrialStatistics& statistics, double cost,
                   double progress) {
    action_space_.credit(action, statistics, recency_weight(progress));
    for (TrialStatistics* sums : {&all_, action.mate ? &crossovers_ : nullptr}) {
        if (sums != nullptr) {
            sums->time += statistics.time;
            sums->lows += statistics.lows;
        }
    }
    if (extractor_.advance(statistics, cost, progress, temperature_)) {
        update_controls(progress);
    }
}

void Policy::update_controls(double progress) {
    constexpr float decay = 0.97F;
    constexpr double drift_unit = 4;
    const double expected = all_.lows * crossovers_.time / (all_.time + 1e-20);
    extractor_.set(global_feature::crossover_gain,
                   std::clamp(std::log((crossovers_.lows + 1) / (expected + 1)), -2.0, 2.0));
    for (TrialStatistics* sums : {&all_, &crossovers_}) {
        sums->time *= decay;
        sums->lows *= decay;
    }
    forward_pass_ = ForwardPass(weights_, extractor_.search_state());
    const double share = progress - std::exchange(updated_at_, progress);
    moments_.add(extractor_.search_state(), static_cast<float>(share));
    if (temperature_ > 0) {
        extractor_.rescale(std::exp(drift_unit * share * forward_pass_[control::scale_drift]));
    }
    temperature_ = extractor_.cost_scale() *
                   std::exp(static_cast<double>(forward_pass_[control::temperature]));
}

}  // namespace apprentice::transfer
