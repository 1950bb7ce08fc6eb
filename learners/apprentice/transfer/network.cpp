#include "apprentice/transfer/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace apprentice::transfer {
namespace {

constexpr float widest_control = 20;

float dot(const float* a, const float* b, std::size_t size, float start) {
    return std::inner_product(a, a + size, b, start);
}

template <std::size_t outputs, std::size_t inputs>
void apply_rectified(const Layer<outputs, inputs>& layer, const float* input, float* output) {
    for (std::size_t unit = 0; unit < outputs; ++unit) {
        output[unit] =
            std::max(dot(&layer.weight[unit * inputs], input, inputs, layer.bias[unit]), 0.0F);
    }
}

Vector<width> context_of(const Network& network, const SearchState& search_state) {
    Vector<taps * width + global_feature::network_inputs> delayed{};
    for (std::size_t tap = 0; tap < taps; ++tap) {
        apply_rectified(network.delay, &search_state.frames[tap * frame_feature::count],
                        &delayed[tap * width]);
    }
    std::copy_n(search_state.global_features.begin(), global_feature::network_inputs,
                &delayed[taps * width]);
    Vector<width> context{};
    apply_rectified(network.context, delayed.data(), context.data());
    return context;
}

}  // namespace

void FeatureMoments::add(const SearchState& search_state, float share) {
    const auto& features = search_state.global_features;
    const float lateness =
        (features[global_feature::progress] - share / 2 - 0.5F) / progress_deviation;
    for (std::size_t feature = 0; feature < features.size(); ++feature) {
        by_order[0][feature] += share * features[feature];
        by_order[1][feature] += share * lateness * features[feature];
    }
}

ForwardPass::ForwardPass(const Weights& weights, const SearchState& search_state)
    : weights_(&weights) {
    const Network& network = weights.network;
    const Readout& readout = weights.readout;
    Controls controls{};
    for (std::size_t feature = 0; feature < global_feature::count; ++feature) {
        for (std::size_t which = 0; which < control::count; ++which) {
            controls[which] += readout.at(which, feature) * search_state.global_features[feature];
        }
    }
    if (readout.mixing_weights != Vector<mixing_weight::count>{}) {
        const Vector<width> context = context_of(network, search_state);
        for (std::size_t unit = 0; unit < width; ++unit) {
            const float* row =
                &network.scorer.weight[unit * (action_feature::network_inputs + width)];
            scorer_bias_[unit] = dot(row + action_feature::network_inputs, context.data(), width,
                                     network.scorer.bias[unit]);
        }
        controls[control::temperature] += readout.mixing_weights[mixing_weight::log_temperature] *
                                          dot(network.log_temperature.weight.data(), context.data(),
                                              width, network.log_temperature.bias[0]);
    }
    std::ranges::transform(controls, controls_.begin(), [](float value) {
        return value > -widest_control ? std::min(value, widest_control) : -widest_control;
    });
    for (std::size_t role = 0; role < role_count; ++role) {
        sharpness_[role] = std::exp2(controls_[control::sharpness + role]);
    }
}

Lanes ForwardPass::scores(Role role, const ActionFeatures& action_features) const {
    Lanes score{};
    for (std::size_t input = 0; input < action_feature::count; ++input) {
        score += controls_[input] * action_features[input];
    }
    if (const float mixing = weights_->readout.mixing_weights[mixing_weight::score]; mixing != 0) {
        score += mixing * network_scores(action_features);
    }
    return score * sharpness_[static_cast<std::size_t>(role)];
}

Lanes ForwardPass::network_scores(const ActionFeatures& action_features) const {
    const Network& network = weights_->network;
    std::array<Lanes, width> hidden{};
    for (std::size_t unit = 0; unit < width; ++unit) {
        hidden[unit] += scorer_bias_[unit];
    }
    for (std::size_t input = 0; input < action_feature::network_inputs; ++input) {
        for (std::size_t unit = 0; unit < width; ++unit) {
            hidden[unit] +=
                network.scorer.weight[unit * (action_feature::network_inputs + width) + input] *
                action_features[action_feature::first_network_input + input];
        }
    }
    Lanes predicted = Lanes{} + network.score.bias[0];
    for (std::size_t unit = 0; unit < width; ++unit) {
        predicted += network.score.weight[unit] * at_least(hidden[unit], 0);
    }
    return predicted;
}

}  // namespace apprentice::transfer
