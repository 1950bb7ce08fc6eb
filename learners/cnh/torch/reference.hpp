// The network of Fan et al. (2024), as their program has it, in plain LibTorch. In the shapes, B
// counts instances of one size, N nodes, and R decisions.
#pragma once

#include <map>
#include <span>
#include <string>

#include "cnh/rollout_engine.hpp"
#include "cnh/torch/tensors.hpp"

namespace cnh::torch {

// Throws jm::BadInput if that is a GPU and LibTorch has none.
at::Device find_device(Device device);

// Instances of one size, each with a preference.
struct Batch {
    // Each item has a `task` and a `preference`.
    template <class Item>
    Batch(std::span<const Item> items, at::Device device) {
        const Task& first = items.front().task;
        const std::int64_t count = std::ssize(items);
        features = joined<float>(
            items, [](const Item& item) { return std::span(item.task.features); },
            {count, static_cast<std::int64_t>(first.nodes), -1}, device);
        preferences = joined<float>(
            items,
            [&](const Item& item) {
                return std::span(item.preference.data(), first.problem.objectives);
            },
            {count, 1, -1}, device);
        if (first.problem.capacitated) {
            demands = joined<double>(
                items, [](const Item& item) { return std::span(item.task.demands); },
                {count, 1, -1}, device);
        }
    }

    at::Tensor features;     // [B, N, features]
    at::Tensor preferences;  // [B, 1, objectives]
    at::Tensor demands;      // [B, 1, N] in doubles, on routes.
};

// The decoder's state at each decision. Each is [B, R].
struct Decisions {
    at::Tensor first;
    at::Tensor current;
    at::Tensor free_capacity;  // In doubles.
    at::Tensor slack;
    at::Tensor visited;  // [B, R, N]
};

// Tensors that the configuration does not use are undefined.
struct Encoding {
    at::Tensor from_current;  // [B, N, width]: each node's part of a query.
    at::Tensor from_first;
    at::Tensor keys;  // [B, heads, N, head_width]
    at::Tensor values;
    at::Tensor pointer_keys;   // [B, N, width]
    at::Tensor distance_bias;  // [B, N, N]
    at::Tensor order;          // [B, N, N]: the nodes by distance, under local attention.
    at::Tensor pointer_bias;   // [B, N, N]: what the current node alone adds to each score.
    at::Tensor distances;      // [B, N, N], on routes.
    // [B, N, 2 look_ahead_count]: as the current node, then as a candidate.
    at::Tensor look_ahead_weights;
};

// [B, R, N]
inline at::Tensor log_probabilities(const at::Tensor& scores, const at::Tensor& mask) {
    return scores.tanh().mul(logit_clip).add(mask).log_softmax(2);
}

class Reference {
public:
    Reference(const Model& model, at::Device device);

    const ModelConfig& config() const { return config_; }
    at::Device device() const { return device_; }
    const std::map<std::string, at::Tensor>& weights() const { return weights_; }

    // [B, R, N] to [B, heads, R, N]: the distance bias times each head's slope.
    at::Tensor by_heads(const at::Tensor& distance_bias) const {
        return distance_bias.unsqueeze(1).mul(slopes_);
    }
    // The encoder's attention then works in bfloat16, which is enough for training.
    void use_tensor_cores() { attention_type_ = at::kBFloat16; }

    Encoding encode(const Batch& batch) const;
    // [B, R, N]: 0 for a candidate for the next node, and `closed` for the others.
    at::Tensor mask(const Batch& batch, const Encoding& encoding, const Decisions& decisions) const;
    // [B, R, N], before the clipping and the mask.
    at::Tensor scores(const Batch& batch, const Encoding& encoding, const Decisions& decisions,
                      const at::Tensor& mask) const;

private:
    // What the encoder's layers share. Each is undefined where the configuration does not use it.
    struct Context {
        at::Tensor condition;
        at::Tensor bias;
        at::Tensor shares;  // [N + 1, 1]: of each token in a normalisation.
    };

    at::Tensor encoder_bias(const at::Tensor& distance_bias, const at::Tensor& order) const;
    Encoding prepare_decoder(const at::Tensor& embedded, const at::Tensor& distance_bias) const;
    at::Tensor linear(const std::string& name, const at::Tensor& inputs) const;
    at::Tensor normalise(const std::string& name, const at::Tensor& tokens,
                         const Context& context) const;
    at::Tensor attend(const std::string& prefix, const at::Tensor& from, const at::Tensor& to,
                      const at::Tensor& bias) const;
    at::Tensor encoder_layer(const std::string& prefix, const at::Tensor& tokens,
                             const Context& context) const;

    ModelConfig config_;
    at::Device device_;
    at::ScalarType attention_type_ = at::kFloat;
    at::Tensor slopes_;
    std::map<std::string, at::Tensor> weights_;
};

}  // namespace cnh::torch
