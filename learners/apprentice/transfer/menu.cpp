#include "apprentice/transfer/menu.hpp"

#include <algorithm>
#include <cmath>

namespace apprentice::transfer {
namespace {

constexpr float tiny = 1e-30F;
constexpr float remembered_spans = 8;
constexpr float widest_log_ratio = 16;

}  // namespace

Moment::Moment(double share_spent, float caution) : progress(static_cast<float>(share_spent)) {
    const float age = progress + 0.005F;
    weight = age * age;
    prior = weight * std::exp2(std::clamp(caution, -8.0F, 8.0F));
}

Menu Menu::special_case() const {
    Menu menu = *this;
    menu.general_ = this;
    return menu;
}

std::size_t Menu::add(std::initializer_list<std::pair<std::size_t, float>> marks) {
    blocks_.resize(size_ / lane_count + 1);
    for (const auto& [which, value] : marks) {
        blocks_.back().marks[which - trait::first_mark][size_ % lane_count] = value;
    }
    return size_++;
}

// Both counts begin with a prior, so an option is ordinary until it has had the time to show
// otherwise.
Traits Menu::ratios(std::size_t block, Moment now) const {
    Traits ratios;
    if (general_ != nullptr) {
        ratios = general_->ratios(block, now);
    } else {
        ratios.fill(Lanes{} + 1);
    }
    const BasicTally<Lanes>& own = blocks_[block].evidence;
    const auto revise = [&](std::size_t which, Lanes seen, float all, Lanes share) {
        ratios[which] = (seen + now.prior * ratios[which]) / (share * all + now.prior);
    };
    const Lanes usage = own.time * (1 / (whole_.time + tiny));
    revise(trait::improvements, own.improvements, whole_.improvements, usage);
    revise(trait::gain, own.gain, whole_.gain, usage);
    revise(trait::loss, own.loss, whole_.loss, usage);
    revise(trait::records, own.records, whole_.records, usage);
    revise(trait::lows, own.lows, whole_.lows, usage);
    revise(trait::promise, own.promise, whole_.promise, usage);
    revise(trait::displacement, own.displacement, whole_.displacement,
           own.watched * (1 / (whole_.watched + tiny)));
    revise(trait::slowness, own.trials, whole_.trials, usage);
    return ratios;
}

Traits Menu::traits(std::size_t block, Moment now) const {
    const Block& options = blocks_[block];
    const BasicTally<Lanes>& own = options.evidence;
    Traits traits = ratios(block, now);
    for (std::size_t which = trait::improvements; which <= trait::slowness; ++which) {
        traits[which] =
            at_most(at_least(rough_log2(traits[which]), -widest_log_ratio), widest_log_ratio);
    }
    traits[trait::slowness] *= -0.5F;
    const Lanes per_trial = 4 / (own.trials + now.prior);
    traits[trait::overshoot] = own.overshoot / (own.time + 0.25F * now.prior * options.span + tiny);
    traits[trait::ties] = own.ties * per_trial;
    traits[trait::rejections] = own.rejections * per_trial;
    traits[trait::usage] = own.time * (4 / (whole_.time + tiny));
    traits[trait::idleness] = 0.5F * rough_log2(1 + 256 * (now.progress - options.last_use));
    std::ranges::copy(options.marks, &traits[trait::first_mark]);
    return traits;
}

void Menu::guess_span(std::size_t option, float span) {
    Block& block = blocks_[option / lane_count];
    if (block.uses[option % lane_count] == 0) {
        block.span[option % lane_count] = std::max(span, tiny);
    }
}

void Menu::credit(std::size_t option, Tally tally, Moment now) {
    // By time, or the quickest of an option's plays would speak for all.
    tally.overshoot *= tally.time / std::max(tally.trials, 1.0F);
    Block& block = blocks_[option / lane_count];
    const std::size_t lane = option % lane_count;
    block.evidence.zip(tally, [&](Lanes& sum, float more) { sum[lane] += now.weight * more; });
    whole_.zip(tally, [&](float& sum, float more) { sum += now.weight * more; });
    block.last_use[lane] = now.progress;
    block.uses[lane] = std::min(block.uses[lane] + 1, remembered_spans);
    const float recent = 1 / block.uses[lane];
    block.span[lane] = (1 - recent) * block.span[lane] + recent * std::max(tally.time, tiny);
}

}  // namespace apprentice::transfer
