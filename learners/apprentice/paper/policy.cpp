#include "apprentice/paper/policy.hpp"

#include <algorithm>
#include <array>

#include "strategy/roulette.hpp"

namespace apprentice::paper {

Policy::Policy(const Model& model, std::uint64_t seed)
    : model_(model),
      scaling_(model.card.input_ranges),
      random_(seed),
      outputs_(model.choices.size()),
      weights_(model.choices.size()),
      verdicts_(model.choices.size()) {
    consult_selection();
}

std::size_t Policy::select() {
    if (idle_calls_ < guard_patience) {
        return best_;
    }
    guard_activations_ += idle_calls_ == guard_patience ? 1 : 0;
    ++guarded_choices_;
    return strategy::roulette(weights_, random_);
}

bool Policy::accepts(std::size_t choice, double gain) {
    if (gain >= 0) {
        return true;
    }
    const Acceptance& acceptance = model_.acceptance[choice];
    if (acceptance.network && !verdicts_[choice]) {
        std::array<float, acceptance_classes> outputs{};
        acceptance.network->forward(scaled_.data(), outputs.data());
        verdicts_[choice] = outputs[worsening] > outputs[equal] ? worsening : equal;
    }
    return verdicts_[choice].value_or(acceptance.constant) == worsening;
}

void Policy::accepted(double gain, double distance) {
    idle_calls_ = gain == 0 ? idle_calls_ + 1 : 0;
    history_.push(gain, distance);
    consult_selection();
    std::ranges::fill(verdicts_, std::nullopt);
}

void Policy::consult_selection() {
    scaled_ = scaling_(history_.inputs());
    model_.selection.forward(scaled_.data(), outputs_.data());
    std::ranges::copy(outputs_, weights_.begin());
    best_ = std::ranges::max_element(outputs_) - outputs_.begin();
}

}  // namespace apprentice::paper
