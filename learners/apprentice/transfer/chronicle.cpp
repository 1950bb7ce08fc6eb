#include "apprentice/transfer/chronicle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace apprentice::transfer {
namespace {

constexpr double opening_share = 0.02;
constexpr double frame_share = 1.0 / 400;
constexpr float least_frame_trials = 8;
constexpr double fading = 0.9;
constexpr std::ptrdiff_t remembered_improvements = 12;
constexpr double remembered_distances = 32;
// One rare, large change, such as saving a vehicle, says little about the next.
constexpr float largest_change = 10;
constexpr double widest_rise = 4096;
constexpr double abandoned_rise = 4;
constexpr float least_telling_fall = 0.05;
constexpr double widest_log_fall = 2.5;
constexpr double usual_log_trials = 10;
constexpr double widest_effort = 1.5;
constexpr double prior_improvements = 4;
constexpr float least_full_improvement = 0.25;
// With fewer improvements than this, the opening is longer.
constexpr double opening_improvements = 24;
constexpr double longest_opening = 0.2;

float signed_log(double x) { return static_cast<float>(std::copysign(std::log1p(std::abs(x)), x)); }

float log_share(double part, double whole) {
    return static_cast<float>(std::log((part + 0.5) / (whole + 1)));
}

// The first improvements repair a poor start, and may be many times the later ones.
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

Chronicle::Chronicle(double cost, double progress, float novelty)
    : began_(progress),
      advanced_to_(progress),
      best_(cost),
      last_record_(progress),
      lows_{cost, cost, cost},
      rises_(novelty),
      falls_(novelty),
      frame_began_(progress),
      frame_first_cost_(cost) {
    situation_.standings[standing::one] = 1;
}

double Chronicle::tolerance(double cost) { return 1e-11 * std::abs(cost); }

void Chronicle::observe(double before, double after, bool accepted, Tally& tally) {
    ++tally.trials;
    const double rise = after - before;
    if (std::abs(rise) <= tolerance(before)) {
        ++tally.ties;
    } else if (rise > 0) {
        observe_rise(rise, accepted, tally);
    } else {
        observe_fall(-rise, tally);
        observe_low(after, tally);
        if (after < best_ - tolerance(best_)) {
            best_ = after;
            ++tally.records;
        }
    }
}

void Chronicle::observe_rise(double rise, bool accepted, Tally& tally) {
    least_rise_ = std::min(least_rise_, rise);
    tally.rejections += accepted ? 0 : 1;
    if (unit() > 0) {
        const double size =
            std::isinf(rise) ? abandoned_rise : std::min(rise / unit(), widest_rise);
        tally.overshoot += rough_log2(Lanes{static_cast<float>(1 + size)})[0];
    }
    if (rise < farthest_miss * unit()) {
        const auto size = static_cast<float>(rise / unit());
        const float weight = rises_.weigh(size);
        tally.promise += weight * 4 * size / ((1 + size) * (1 + size)) / (1 + size * size / 10);
        (accepted ? frame_.losses : frame_.rejections) +=
            weight * std::min(size / least_full_improvement, 1.0F);
        tally.loss += accepted ? weight * std::min(size, largest_change) : 0;
    }
}

void Chronicle::observe_fall(double fall, Tally& tally) {
    if (yardstick_ == 0) {
        opening_falls_.push_back(fall);
        typical_ = typical_of_the_latest(opening_falls_);
    }
    const auto size = static_cast<float>(fall / unit());
    const float weight = falls_.weigh(size);
    const float telling = weight * std::min(size / least_telling_fall, 1.0F);
    frame_.falls += telling;
    frame_.log_falls +=
        telling * std::clamp<double>(std::log(size), -widest_log_fall, widest_log_fall);
    tally.improvements += weight * std::min(size / least_full_improvement, 1.0F);
    tally.gain += weight * std::min(size, largest_change);
}

void Chronicle::observe_low(double cost, Tally& tally) {
    const double below = std::ranges::min(lows_) - cost;
    if (below > tolerance(cost)) {
        tally.lows += std::min(static_cast<float>(below / unit()) / least_full_improvement, 1.0F);
    }
    lows_.back() = std::min(lows_.back(), cost);
}

float Chronicle::displacement(double distance) {
    if (!(distance > 0)) {
        return 0;
    }
    distances_ = std::min(distances_ + 1, remembered_distances);
    typical_distance_ += (distance - typical_distance_) / distances_;
    return static_cast<float>(distance / typical_distance_);
}

bool Chronicle::advance(const Tally& tally, double cost, double progress) {
    frame_.tally.zip(tally, [](float& sum, float more) { sum += more; });
    if (const double share = progress - std::exchange(advanced_to_, progress); share > 0) {
        frame_.progress += share;
        frame_.log_pace += share * std::log((tally.trials - tally.ties + 0.5) / share);
    }
    last_record_ = tally.records > 0 ? progress : last_record_;
    if (yardstick_ == 0 && progress - began_ > opening_share / 2) {
        late_improvements_ += tally.improvements;
    }
    if (progress - frame_began_ < frame_share || frame_.tally.trials < least_frame_trials) {
        return false;
    }
    const double lack =
        std::max(opening_improvements / std::max<double>(std::ssize(opening_falls_), 1), 1.0);
    if (yardstick_ == 0 &&
        progress - began_ >= std::min(opening_share * lack * lack, longest_opening)) {
        close_opening();
    }
    close_frame(cost, progress);
    return true;
}

void Chronicle::close_opening() {
    // A search that began at a local optimum has seen only rises.
    if (!opening_falls_.empty()) {
        yardstick_ = typical_;
    } else if (std::isfinite(least_rise_)) {
        yardstick_ = least_rise_;
    }
    lately_.log_falls = frame_.log_falls = 0;
    lately_.falls = frame_.falls = 0;
    situation_.standings[standing::unsettled] = signed_log(late_improvements_) / 2 - 1;
}

void Chronicle::close_frame(double cost, double progress) {
    const Tally& tally = frame_.tally;
    const auto in_units = [&](double change) {
        return unit() > 0 ? signed_log(change / unit()) : 0;
    };

    auto& frames = situation_.frames;
    float* newest = std::shift_left(frames.begin(), frames.end(), sign::count);
    newest[sign::net_gain] = in_units(frame_first_cost_ - cost) / 2;
    newest[sign::improvements] = log_share(tally.improvements, tally.trials) / 3 + 1;
    newest[sign::acceptance] = log_share(frame_.losses, frame_.losses + frame_.rejections) / 3 + 1;
    newest[sign::ties] = tally.ties / tally.trials;
    newest[sign::gap] = in_units(cost - best_) / 2;
    newest[sign::records] = signed_log(tally.records) / 2;

    const auto fade = [](auto& sum, auto more) { sum = fading * sum + more; };
    fade(lately_.losses, frame_.losses);
    fade(lately_.rejections, frame_.rejections);
    fade(lately_.falls, frame_.falls);
    fade(lately_.log_falls, frame_.log_falls);
    fade(lately_.progress, frame_.progress);
    fade(lately_.log_pace, frame_.log_pace);

    auto& standings = situation_.standings;
    standings[standing::progress] = static_cast<float>(progress);
    standings[standing::midway] = static_cast<float>(4 * progress * (1 - progress));
    if (yardstick_ > 0) {
        standings[standing::step_size] =
            static_cast<float>(lately_.log_falls / (lately_.falls + prior_improvements));
    }
    standings[standing::acceptance] =
        log_share(lately_.losses, lately_.losses + lately_.rejections) + 3;
    standings[standing::gap] = newest[sign::gap];
    const double log_trials = lately_.log_pace / std::max(lately_.progress, 1e-9);
    const double effort =
        std::clamp((log_trials - usual_log_trials) / 2, -widest_effort, widest_effort);
    standings[standing::effort] = static_cast<float>(effort);
    standings[standing::early_effort] =
        static_cast<float>(effort * (1 - progress) * (1 - progress));
    standings[standing::stall] = static_cast<float>(progress - last_record_);

    *std::shift_left(lows_.begin(), lows_.end(), 1) = cost;
    frame_ = {};
    frame_began_ = progress;
    frame_first_cost_ = cost;
}

}  // namespace apprentice::transfer
