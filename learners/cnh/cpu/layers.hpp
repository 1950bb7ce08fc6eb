// A model's weights, packed for the cpu back end.
#pragma once

#include <string>
#include <vector>

#include "cnh/cpu/bfloat.hpp"
#include "cnh/model.hpp"

namespace cnh::cpu {

// Writes nothing where the model has no layer of that name.
class Linear {
public:
    Linear(const Model& model, const std::string& name, bool bfloat16 = false);
    // For the decoder: times `factor`, and giving interleaved rows.
    Linear(const neural::Tensor& weight, bool bfloat16, float factor = 1, bool transposed = false);

    void operator()(const float* inputs, std::size_t rows, float* outputs) const;

private:
    // `weight` is [outputs, inputs].
    void pack(const std::vector<float>& weight, std::size_t inputs, bool bfloat16, float factor);

    Packed weight_;
    PackedHalves narrow_weight_;  // Only one of the two is filled.
    std::vector<float> bias_;
};

class Norm {
public:
    Norm(const Model& model, const std::string& name)
        : scale_(model.weights.at(name + ".weight").values),
          shift_(model.weights.at(name + ".bias").values),
          condition_(model, name + ".condition") {}

    void operator()(float* tokens, const float* update, std::size_t rows, const float* condition,
                    SpecialTokens special) const;

private:
    std::vector<float> scale_;
    std::vector<float> shift_;
    Linear condition_;
};

struct Projections {
    Projections(const Model& model, const std::string& prefix, bool bfloat16)
        : query(model, prefix + "query", bfloat16),
          key(model, prefix + "key", bfloat16),
          value(model, prefix + "value", bfloat16) {}

    Linear query, key, value;
};

struct EncoderLayer {
    EncoderLayer(const Model& model, const std::string& prefix, bool bfloat16);

    Projections self, back;
    Linear cross, combine, expand, contract;
    Norm norm1, norm2;
};

struct Layers {
    Layers(const Model& model, bool narrow);

    ModelConfig config;
    bool bfloat16;
    Linear node, depot, preference, condition;
    std::vector<EncoderLayer> encoder;
    Linear size_expand, size_contract;
    Linear current, context, key, value;  // The context is the first node, or the load.
    Linear pointer;  // The projection after the attention, moved over to the pointer's keys.
    Linear shortcut, look_ahead;
};

}  // namespace cnh::cpu
