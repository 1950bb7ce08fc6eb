#include "apprentice/transfer/feature_extractor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace apprentice::transfer {
namespace {

constexpr double warm_up_share = 0.02;
constexpr double frame_share = 1.0 / 400;
constexpr float least_frame_trials = 8;
constexpr double decay = 0.9;
constexpr std::ptrdiff_t remembered_improvements = 12;
constexpr double remembered_distances = 32;
// Changes are clipped to this, since an outlier, such as saving a vehicle, predicts little.
constexpr float largest_change = 10;
constexpr double widest_rise = 4096;
constexpr double abandoned_rise = 4;
constexpr float least_significant_fall = 0.05;
constexpr double widest_log_fall = 2.5;
constexpr double usual_log_trials = 10;
constexpr double widest_effort = 1.5;
constexpr double prior_improvements = 4;
constexpr float least_full_improvement = 0.25;
// The warm-up is extended while it has fewer improvements than this.
constexpr double warm_up_improvements = 24;
constexpr double longest_warm_up = 0.2;
constexpr double widest_drift = 1e12;

float signed_log(double x) { return static_cast<float>(std::copysign(std::log1p(std::abs(x)), x)); }

float log_share(double part, double whole) {
    return static_cast<float>(std::log((part + 0.5) / (whole + 1)));
}

// The interquartile geometric mean of the latest improvements. The first ones repair a poor start,
// and may be many times larger.
double typical_of_the_latest(const std::vector<double>& falls) {
    std::vector<double> latest(
        falls.end() - std::min((std::ssize(falls) + 1) / 2, remembered_improvements), falls.end());
    std::ranges::sort(latest);
    const std::size_t quarter = latest.size() / 4;
    double logarithms = 0;
    for (std::size_t index = quarter; index < latest.size() - quarter; ++index) {
        logarithms += std::log(latest[index] / latest[0]);
    }
    return latest[0] * std::exp(logarithms / static_cast<double>(latest.size() - 2 * quarter));
}

}  // namespace

FeatureExtractor::FeatureExtractor(double cost, double progress, const Setup& setup)
    : setup_(setup),
      began_(progress),
      advanced_to_(progress),
      best_(cost),
      last_new_best_(progress),
      level_(cost),
      lows_{cost, cost, cost},
      rises_(setup.novelty),
      falls_(setup.novelty),
      frame_began_(progress),
      frame_first_level_(cost) {
    set(global_feature::one, 1);
    set(global_feature::counts_calls, setup.counts_calls ? 1 : 0);
}

double FeatureExtractor::tolerance(double cost) { return 1e-11 * std::abs(cost); }

void FeatureExtractor::observe(double before, double after, bool accepted,
                               TrialStatistics& statistics, bool feasible) {
    ++statistics.trials;
    const double rise = after - before;
    if (std::abs(rise) <= tolerance(before)) {
        ++statistics.ties;
    } else if (rise > 0) {
        observe_rise(rise, accepted, statistics);
        level_ += accepted ? rise : 0;
    } else {
        observe_fall(-rise, statistics);
        level_ += rise;
        observe_low(level_, statistics);
        if (feasible && after < best_ - tolerance(best_)) {
            best_ = after;
            ++statistics.new_bests;
        }
    }
}

void FeatureExtractor::observe_rise(double rise, bool accepted, TrialStatistics& statistics) {
    least_rise_ = std::min(least_rise_, rise);
    statistics.rejections += accepted ? 0 : 1;
    if (unit() > 0) {
        const double size =
            std::isinf(rise) ? abandoned_rise : std::min(rise / unit(), widest_rise);
        statistics.overshoot += rough_log2(Lanes{static_cast<float>(1 + size)})[0];
    }
    if (rise < farthest_miss * unit()) {
        const auto size = static_cast<float>(rise / unit());
        const float weight = rises_.weigh(static_cast<float>(rise / fixed_unit()));
        statistics.near_misses +=
            weight * 4 * size / ((1 + size) * (1 + size)) / (1 + size * size / 10);
        (accepted ? frame_.losses : frame_.rejections) +=
            weight * std::min(size / least_full_improvement, 1.0F);
        statistics.loss += accepted ? weight * std::min(size, largest_change) : 0;
    }
}

void FeatureExtractor::observe_fall(double fall, TrialStatistics& statistics) {
    if (cost_scale_ == 0) {
        warm_up_falls_.push_back(fall);
        typical_ = typical_of_the_latest(warm_up_falls_);
    }
    const auto size = static_cast<float>(fall / unit());
    const float weight = falls_.weigh(static_cast<float>(fall / fixed_unit()));
    const float significance = weight * std::min(size / least_significant_fall, 1.0F);
    frame_.falls += significance;
    frame_.log_falls +=
        significance * std::clamp<double>(std::log(size), -widest_log_fall, widest_log_fall);
    statistics.improvements += weight * std::min(size / least_full_improvement, 1.0F);
    statistics.gain += weight * std::min(size, largest_change);
}

void FeatureExtractor::observe_low(double cost, TrialStatistics& statistics) {
    const double below = std::ranges::min(lows_) - cost;
    if (below > tolerance(cost)) {
        statistics.lows +=
            std::min(static_cast<float>(below / unit()) / least_full_improvement, 1.0F);
    }
    lows_.back() = std::min(lows_.back(), cost);
}

float FeatureExtractor::displacement(double distance) {
    if (!(distance > 0)) {
        return 0;
    }
    distances_ = std::min(distances_ + 1, remembered_distances);
    typical_distance_ += (distance - typical_distance_) / distances_;
    return static_cast<float>(distance / typical_distance_);
}

bool FeatureExtractor::advance(const TrialStatistics& statistics, double cost, double progress,
                               double temperature) {
    if (cost_scale_ == 0) {
        warm_up_times_.resize(warm_up_falls_.size(), progress - began_);
    }
    frame_.statistics.zip(statistics, [](float& sum, float more) { sum += more; });
    if (const double share = progress - std::exchange(advanced_to_, progress); share > 0) {
        frame_.progress += share;
        frame_.log_pace += share * std::log((statistics.trials - statistics.ties + 0.5) / share);
    }
    last_new_best_ = statistics.new_bests > 0 ? progress : last_new_best_;
    if (cost_scale_ == 0 && progress - began_ > setup_.warm_up * warm_up_share / 2) {
        late_improvements_ += statistics.improvements;
    }
    if (progress - frame_began_ < frame_share || frame_.statistics.trials < least_frame_trials) {
        return false;
    }
    const double lack =
        std::max(warm_up_improvements / std::max<double>(std::ssize(warm_up_falls_), 1), 1.0);
    if (cost_scale_ == 0 &&
        progress - began_ >=
            std::min(setup_.warm_up * warm_up_share * lack * lack, longest_warm_up)) {
        end_warm_up();
    }
    close_frame(cost, progress);
    describe_dynamics(temperature);
    return true;
}

void FeatureExtractor::rescale(double factor) {
    cost_scale_ =
        std::clamp(cost_scale_ * factor, first_scale_ / widest_drift, first_scale_ * widest_drift);
}

void FeatureExtractor::end_warm_up() {
    // A search that began at a local optimum has seen only rises in cost.
    if (!warm_up_falls_.empty()) {
        cost_scale_ = typical_;
    } else if (std::isfinite(least_rise_)) {
        cost_scale_ = least_rise_;
    }
    if (cost_scale_ == 0) {
        return;
    }
    first_scale_ = cost_scale_;
    settling_time_ =
        warm_up_times_.empty() ? warm_up_share : warm_up_times_[warm_up_times_.size() * 3 / 4];
    set(global_feature::saturation,
        std::clamp(std::log(setup_.threads * warm_up_share / 2 / (settling_time_ + 1e-9)) / 2, -1.0,
                   2.0));
    set(global_feature::descent_length, std::min(std::log1p(warm_up_falls_.size()) / 2 - 2, 2.0));
    if (setup_.declared_scale > 0) {
        set(global_feature::declared_scale,
            std::clamp(std::log(setup_.declared_scale / cost_scale_), -3.0, 3.0));
    }
    decayed_.change = decayed_.squared_change = decayed_.frames = 0;
    frame_first_level_ = level_;
    decayed_.log_falls = frame_.log_falls = 0;
    decayed_.falls = frame_.falls = 0;
    search_state_.global_features[global_feature::late_improvements] =
        signed_log(late_improvements_) / 2 - 1;
}

void FeatureExtractor::close_frame(double cost, double progress) {
    const TrialStatistics& statistics = frame_.statistics;
    const auto in_units = [&](double change) {
        return unit() > 0 ? signed_log(change / unit()) : 0;
    };

    auto& frames = search_state_.frames;
    float* newest = std::shift_left(frames.begin(), frames.end(), frame_feature::count);
    newest[frame_feature::net_gain] = in_units(frame_first_level_ - level_) / 2;
    newest[frame_feature::improvements] =
        log_share(statistics.improvements, statistics.trials) / 3 + 1;
    newest[frame_feature::acceptance] =
        log_share(frame_.losses, frame_.losses + frame_.rejections) / 3 + 1;
    newest[frame_feature::ties] = statistics.ties / statistics.trials;
    newest[frame_feature::gap] = in_units(cost - best_) / 2;
    newest[frame_feature::new_bests] = signed_log(statistics.new_bests) / 2;

    const auto fade = [](auto& sum, auto more) { sum = decay * sum + more; };
    fade(decayed_.losses, frame_.losses);
    fade(decayed_.rejections, frame_.rejections);
    fade(decayed_.falls, frame_.falls);
    fade(decayed_.log_falls, frame_.log_falls);
    fade(decayed_.progress, frame_.progress);
    fade(decayed_.log_pace, frame_.log_pace);
    fade(decayed_.change, level_ - frame_first_level_);
    fade(decayed_.squared_change, (level_ - frame_first_level_) * (level_ - frame_first_level_));
    fade(decayed_.frames, 1);
    fade(decayed_.statistics.trials, statistics.trials);
    fade(decayed_.statistics.ties, statistics.ties);

    auto& global_features = search_state_.global_features;
    global_features[global_feature::progress] = static_cast<float>(progress);
    global_features[global_feature::midway] = static_cast<float>(4 * progress * (1 - progress));
    if (cost_scale_ > 0) {
        global_features[global_feature::step_size] =
            static_cast<float>(decayed_.log_falls / (decayed_.falls + prior_improvements));
    }
    global_features[global_feature::acceptance] =
        log_share(decayed_.losses, decayed_.losses + decayed_.rejections) + 3;
    global_features[global_feature::gap] = newest[frame_feature::gap];
    const double log_trials = decayed_.log_pace / std::max(decayed_.progress, 1e-9);
    const double effort =
        std::clamp((log_trials - usual_log_trials) / 2, -widest_effort, widest_effort);
    global_features[global_feature::effort] = static_cast<float>(effort);
    global_features[global_feature::early_effort] =
        static_cast<float>(effort * (1 - progress) * (1 - progress));
    global_features[global_feature::stagnation] = static_cast<float>(progress - last_new_best_);
    set(global_feature::ending, std::pow(progress, 8));
    set(global_feature::early_saturation,
        global_features[global_feature::saturation] * (1 - progress));
    set(global_feature::early_reduced, global_features[global_feature::reduced] * (1 - progress));

    *std::shift_left(lows_.begin(), lows_.end(), 1) = level_;
    frame_ = {};
    frame_began_ = progress;
    frame_first_level_ = level_;
}

// How far from frozen, and from equilibrium, the search is at this temperature.
void FeatureExtractor::describe_dynamics(double temperature) {
    set(global_feature::ties, 2 * decayed_.statistics.ties / decayed_.statistics.trials - 1);
    if (temperature > 0) {
        const double deviation =
            std::sqrt(decayed_.squared_change / decayed_.frames) + 0.1 * temperature;
        set(global_feature::fluctuation, std::min(std::log(deviation / temperature), 4.0) / 2);
        set(global_feature::trend, -3 * decayed_.change / decayed_.frames / deviation);
        set(global_feature::uphill_moves, std::min(std::log1p(decayed_.losses), 8.0) / 2 - 1);
    }
}

}  // namespace apprentice::transfer
