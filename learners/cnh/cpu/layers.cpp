#include "cnh/cpu/layers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cnh/cpu/sparse.hpp"

namespace cnh::cpu {

Linear::Linear(const Model& model, const std::string& name, bool bfloat16) {
    if (const auto found = model.weights.find(name + ".weight"); found != model.weights.end()) {
        pack(found->second.values, found->second.shape[1], bfloat16, 1);
    }
    if (const auto found = model.weights.find(name + ".bias"); found != model.weights.end()) {
        bias_ = found->second.values;
    }
}

Linear::Linear(const neural::Tensor& weight, bool bfloat16, float factor, bool transposed) {
    const std::size_t inputs = weight.shape[1];
    std::vector<float> ordered;
    for (std::size_t place = 0; place < width; ++place) {
        const std::size_t output = channel_at(place);
        for (std::size_t input = 0; input < inputs; ++input) {
            ordered.push_back(
                weight.values[transposed ? input * width + output : output * inputs + input]);
        }
    }
    pack(ordered, inputs, bfloat16, factor);
}

void Linear::pack(const std::vector<float>& weight, std::size_t inputs, bool bfloat16,
                  float factor) {
    if (bfloat16 && inputs == padded_halves(inputs)) {
        narrow_weight_.pack(weight.data(), inputs, 1, weight.size() / inputs, inputs, factor);
    } else {
        weight_.pack(weight.data(), inputs, 1, weight.size() / inputs, inputs, factor);
    }
}

void Linear::operator()(const float* inputs, std::size_t rows, float* outputs) const {
    const float* bias = bias_.empty() ? nullptr : bias_.data();
    const std::size_t depth = narrow_weight_.depth;
    if (depth == 0) {
        multiply({inputs, weight_.depth}, rows, weight_, bias,
                 {outputs, weight_.panels * Packed::panel});
        return;
    }
    thread_local Halves narrowed;
    narrowed.resize(std::max(narrowed.size(), rows * depth));
    narrow(inputs, rows * depth, narrowed.data());
    multiply({narrowed.data(), depth}, rows, narrow_weight_, bias,
             {outputs, narrow_weight_.panels * Packed::panel});
}

void Norm::operator()(float* tokens, const float* update, std::size_t rows, const float* condition,
                      SpecialTokens special) const {
    std::array<float, 2 * width> both{};
    condition_(condition, 1, both.data());
    for (std::size_t channel = 0; channel < width; ++channel) {
        both[channel] += scale_[channel];
        both[width + channel] += shift_[channel];
    }
    add_and_normalise(tokens, update, rows, both.data(), &both[width], special);
}

EncoderLayer::EncoderLayer(const Model& model, const std::string& prefix, bool bfloat16)
    : self(model, prefix, bfloat16),
      back(model, prefix + "back.", bfloat16),
      cross(model, prefix + "cross"),
      combine(model, prefix + "combine", bfloat16),
      expand(model, prefix + "expand", bfloat16),
      contract(model, prefix + "contract", bfloat16),
      norm1(model, prefix + "norm1"),
      norm2(model, prefix + "norm2") {}

Layers::Layers(const Model& model, bool narrow)
    : config(model.config),
      bfloat16(narrow),
      node(model, "embed.node"),
      depot(model, "embed.depot"),
      preference(model, "embed.preference"),
      condition(model, "embed.condition"),
      size_expand(model, "size.expand"),
      size_contract(model, "size.contract"),
      current(model.weights.at("decoder.current.weight"), bfloat16),
      context(model.weights.at(config.problem.capacitated ? "decoder.load.weight"
                                                          : "decoder.first.weight"),
              bfloat16),
      key(model.weights.at("decoder.key.weight"), bfloat16, attention_scale),
      value(model.weights.at("decoder.value.weight"), bfloat16),
      pointer(model.weights.at("decoder.combine.weight"), bfloat16, 1 / std::sqrt(float{width}),
              true),
      shortcut(model, "decoder.shortcut", bfloat16),
      look_ahead(model, "decoder.cues") {
    for (std::size_t layer = 0; layer < config.layers; ++layer) {
        encoder.emplace_back(model, layer_prefix(layer), bfloat16);
    }
}

}  // namespace cnh::cpu
