#include "apprentice/paper/training/samples.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "neural/teachers.hpp"

namespace apprentice::paper {
namespace {

Effect effect_of(double gain) {
    if (gain == 0) {
        return Effect::tied;
    }
    return gain > 0 ? Effect::improved : Effect::worsened;
}

}  // namespace

Sampler::Sampler(std::vector<std::uint32_t> choices, bool with_distance, std::size_t capacity,
                 std::uint64_t seed)
    : choices_(std::move(choices)),
      with_distance_(with_distance),
      capacity_(capacity),
      random_(seed) {}

void Sampler::begin_run() { window_.reset(); }

void Sampler::add(const jm_steps& steps) {
    for (std::size_t step = 0; step < steps.count; ++step) {
        enter_window(steps.window[step]);
        if (!neural::is_move(steps, step)) {
            continue;
        }
        const auto choice = std::ranges::find(choices_, steps.heuristic[step]);
        const double gain = gain_of(steps.cost_before[step], steps.cost_after[step]);
        const double distance = with_distance_ ? steps.position_distance[step] : 0;
        if (choice == choices_.end()) {
            continue;  // A crossover.
        }
        if (std::isnan(distance)) {
            unknown_moves_ = remembered_moves;
            continue;
        }

        if (unknown_moves_ == 0) {
            offer({history_.inputs(), static_cast<std::uint32_t>(choice - choices_.begin()),
                   effect_of(gain)});
        } else {
            --unknown_moves_;
        }
        history_.push(gain, distance);
    }
}

// A run starts from zeros, as the apprentice will. Later windows must first refill the history.
void Sampler::enter_window(std::uint64_t window) {
    if (window_ != window) {
        unknown_moves_ = window_ ? remembered_moves : 0;
        history_ = {};
        window_ = window;
    }
}

// Reservoir sampling.
void Sampler::offer(const Sample& sample) {
    ++samples_seen_;
    if (kept_.size() < capacity_) {
        kept_.push_back(sample);
    } else if (const std::uint64_t place = random_.next() % samples_seen_; place < capacity_) {
        kept_[place] = sample;
    }
}

std::vector<Sample> Sampler::take() {
    random_.shuffle(kept_);
    return std::move(kept_);
}

}  // namespace apprentice::paper
