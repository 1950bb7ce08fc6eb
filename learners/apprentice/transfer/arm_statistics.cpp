#include "apprentice/transfer/arm_statistics.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {
namespace {

constexpr float tiny = 1e-30F;
constexpr float remembered_durations = 8;
constexpr float widest_log_ratio = 16;

}  // namespace

RecencyWeight::RecencyWeight(double share_spent, float log_prior)
    : progress(static_cast<float>(share_spent)) {
    const float age = progress + 0.005F;
    weight = age * age;
    prior = weight * rough_exp2(Lanes{std::clamp(log_prior, -8.0F, 8.0F)})[0];
}

ArmStatistics ArmStatistics::conditional_copy() const {
    ArmStatistics arms = *this;
    arms.parent_ = this;
    return arms;
}

std::size_t ArmStatistics::add(
    std::initializer_list<std::pair<std::size_t, float>> static_features) {
    blocks_.resize(size_ / lane_count + 1);
    for (const auto& [which, value] : static_features) {
        blocks_.back().static_features[which - action_feature::first_static][size_ % lane_count] =
            value;
    }
    prior_places_.push_back(SIZE_MAX);
    return size_++;
}

void ArmStatistics::set_prior(std::size_t arm, std::span<const float> priors, std::size_t place) {
    prior_places_[arm] = place;
    blocks_[arm / lane_count].prior[arm % lane_count] = place < priors.size() ? priors[place] : 0;
}

// (observed + prior * parent's ratio) / (expected + prior). The pseudo-counts shrink the ratio of
// an arm with little data towards its parent's, or towards 1.
ActionFeatures ArmStatistics::ratios(std::size_t block, RecencyWeight now) const {
    ActionFeatures ratios;
    if (parent_ != nullptr) {
        ratios = parent_->ratios(block, now);
    } else {
        ratios.fill(Lanes{} + 1);
    }
    const BasicTrialStatistics<Lanes>& own = blocks_[block].evidence;
    const auto revise = [&](std::size_t which, Lanes seen, float all, Lanes share) {
        ratios[which] = (seen + now.prior * ratios[which]) / (share * all + now.prior);
    };
    const Lanes usage = own.time * (1 / (whole_.time + tiny));
    revise(action_feature::improvements, own.improvements, whole_.improvements, usage);
    revise(action_feature::gain, own.gain, whole_.gain, usage);
    revise(action_feature::loss, own.loss, whole_.loss, usage);
    revise(action_feature::new_bests, own.new_bests, whole_.new_bests, usage);
    revise(action_feature::lows, own.lows, whole_.lows, usage);
    revise(action_feature::near_misses, own.near_misses, whole_.near_misses, usage);
    revise(action_feature::displacement, own.displacement, whole_.displacement,
           own.measured * (1 / (whole_.measured + tiny)));
    revise(action_feature::slowness, own.trials, whole_.trials, usage);
    return ratios;
}

ActionFeatures ArmStatistics::action_features(std::size_t block, RecencyWeight now) const {
    const Block& lanes = blocks_[block];
    const BasicTrialStatistics<Lanes>& own = lanes.evidence;
    ActionFeatures action_features = ratios(block, now);
    for (std::size_t which = action_feature::improvements; which <= action_feature::slowness;
         ++which) {
        action_features[which] = at_most(
            at_least(rough_log2(action_features[which]), -widest_log_ratio), widest_log_ratio);
    }
    action_features[action_feature::slowness] *= -0.5F;
    const Lanes per_trial = 4 / (own.trials + now.prior);
    action_features[action_feature::overshoot] =
        own.overshoot / (own.time + 0.25F * now.prior * lanes.duration + tiny);
    action_features[action_feature::ties] = own.ties * per_trial;
    action_features[action_feature::rejections] = own.rejections * per_trial;
    action_features[action_feature::untried] = 1 / (1 + lanes.uses * lanes.uses);
    action_features[action_feature::usage] = own.time * (4 / (whole_.time + tiny));
    action_features[action_feature::idleness] =
        0.5F * rough_log2(1 + 256 * (now.progress - lanes.last_use));
    std::ranges::copy(lanes.static_features, &action_features[action_feature::first_static]);
    return action_features;
}

void ArmStatistics::guess_duration(std::size_t arm, float duration) {
    Block& block = blocks_[arm / lane_count];
    if (block.uses[arm % lane_count] == 0) {
        block.duration[arm % lane_count] = std::max(duration, tiny);
    }
}

void ArmStatistics::credit(std::size_t arm, TrialStatistics statistics, RecencyWeight now) {
    // Weighted by time, or an arm's fastest actions would dominate the mean.
    statistics.overshoot *= statistics.time / std::max(statistics.trials, 1.0F);
    Block& block = blocks_[arm / lane_count];
    const std::size_t lane = arm % lane_count;
    block.evidence.zip(statistics, [&](Lanes& sum, float more) { sum[lane] += now.weight * more; });
    whole_.zip(statistics, [&](float& sum, float more) { sum += now.weight * more; });
    block.last_use[lane] = now.progress;
    block.uses[lane] = std::min(block.uses[lane] + 1, remembered_durations);
    const float recent = 1 / block.uses[lane];
    block.duration[lane] =
        (1 - recent) * block.duration[lane] + recent * std::max(statistics.time, tiny);
}

}  // namespace apprentice::transfer
