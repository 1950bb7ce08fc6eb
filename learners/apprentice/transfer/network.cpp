#include "apprentice/transfer/network.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace apprentice::transfer {
namespace {

constexpr float most_log_temperature = 20;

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
    Vector<taps * width + global_feature::count> delayed{};
    for (std::size_t tap = 0; tap < taps; ++tap) {
        apply_rectified(network.delay, &search_state.frames[tap * frame_feature::count],
                        &delayed[tap * width]);
    }
    std::ranges::copy(search_state.global_features, &delayed[taps * width]);
    Vector<width> context{};
    apply_rectified(network.context, delayed.data(), context.data());
    return context;
}

}  // namespace

Weights untrained_weights() {
    Readout readout;
    readout.action_features[action_feature::improvements] = 0.5;
    readout.action_features[action_feature::gain] = 0.5;
    readout.action_features[action_feature::displacement] = 0.25;
    readout.action_features[action_feature::near_misses] = 0.25;
    readout.action_features[action_feature::usage] = -0.5;
    readout.global_features[global_feature::progress] = -2;
    readout.hyperparameters[hyperparameter::novelty] = 0.5;
    readout.hyperparameters[hyperparameter::return_to_best] = 0.9;
    return {{}, readout};
}

ForwardPass::ForwardPass(const Weights& weights, const SearchState& search_state)
    : weights_(&weights) {
    const auto& [network, readout] = weights;
    const Vector<width> context = context_of(network, search_state);
    for (std::size_t unit = 0; unit < width; ++unit) {
        const float* row = &network.scorer.weight[unit * (action_feature::network_inputs + width)];
        scorer_bias_[unit] = dot(row + action_feature::network_inputs, context.data(), width,
                                 network.scorer.bias[unit]);
    }
    std::ranges::transform(readout.sharpness, sharpness_.begin(),
                           [](float logarithm) { return std::exp2(logarithm); });
    const float predicted = dot(network.log_temperature.weight.data(), context.data(), width,
                                network.log_temperature.bias[0]);
    const float log_temperature = dot(
        readout.global_features.data(), search_state.global_features.data(), global_feature::count,
        readout.mixing_weights[mixing_weight::log_temperature] * predicted);
    log_temperature_ = log_temperature > -most_log_temperature
                           ? std::min(log_temperature, most_log_temperature)
                           : -most_log_temperature;
}

Lanes ForwardPass::scores(Role role, const ActionFeatures& action_features) const {
    const auto& [network, readout] = *weights_;
    std::array<Lanes, width> hidden{};
    for (std::size_t unit = 0; unit < width; ++unit) {
        hidden[unit] += scorer_bias_[unit];
    }
    Lanes linear{};
    for (std::size_t input = 0; input < action_feature::count; ++input) {
        linear += readout.action_features[input] * action_features[input];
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
    return (linear + readout.mixing_weights[mixing_weight::score] * predicted) *
           sharpness_[static_cast<std::size_t>(role)];
}

}  // namespace apprentice::transfer
