#include "apprentice/transfer/training/torch_network.hpp"

#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/GradMode.h>

#include <cmath>
#include <map>
#include <numbers>
#include <string>

namespace apprentice::transfer {
namespace {

constexpr double rate = 0.005;
constexpr double mean_decay = 0.9;
constexpr double square_decay = 0.999;
// The probability of an acceptance decision that no temperature explains, such as a restart.
constexpr double label_noise = 0.001;

at::Tensor borrow(const void* floats, std::size_t rows, std::size_t columns) {
    return at::from_blob(const_cast<void*>(floats),
                         {static_cast<std::int64_t>(rows), static_cast<std::int64_t>(columns)});
}

class Parameter {
public:
    explicit Parameter(const at::Tensor& start)
        : value_(start.clone().requires_grad_()),
          mean_(start.new_zeros(start.sizes())),
          square_(start.new_zeros(start.sizes())) {}

    const at::Tensor& value() const { return value_; }

    void descend(double step) {
        const c10::NoGradGuard no_gradient;
        mean_.lerp_(value_.grad(), 1 - mean_decay);
        square_.lerp_(value_.grad().square(), 1 - square_decay);
        const double unbiased =
            std::sqrt(1 - std::pow(square_decay, step)) / (1 - std::pow(mean_decay, step));
        value_.addcdiv_(mean_, square_.sqrt().add_(1e-8), -rate * unbiased);
        value_.mutable_grad().reset();
    }

    void copy_to(auto& values) const {
        std::copy_n(value_.const_data_ptr<float>(), values.size(), values.begin());
    }

private:
    at::Tensor value_;
    at::Tensor mean_;
    at::Tensor square_;
};

struct TorchLayer {
    at::Tensor operator()(const at::Tensor& inputs) const {
        return inputs.matmul(weight.value().t()).add(bias.value());
    }

    Parameter weight;
    Parameter bias;
};

// Examples as a matrix, whose columns are found by their members' offsets.
class Batch {
public:
    explicit Batch(jm::Span<const Example> examples)
        : matrix_(borrow(examples.data(), examples.size(), sizeof(Example) / sizeof(float))) {}

    at::Tensor columns(std::size_t offset, std::size_t count) const {
        return matrix_.narrow(1, static_cast<std::int64_t>(offset / sizeof(float)),
                              static_cast<std::int64_t>(count));
    }

private:
    at::Tensor matrix_;
};

}  // namespace

struct TorchNetwork::State {
    std::map<std::string, TorchLayer> layers;
    double steps = 0;

    at::Tensor context(const Batch& batch) const {
        const at::Tensor frames = batch.columns(offsetof(Example, search_state.frames),
                                                remembered_frames * frame_feature::count);
        const at::Tensor delayed =
            layers
                .at("delay")(frames.unfold(1, kernel * frame_feature::count, frame_feature::count))
                .relu();
        const at::Tensor global_features = batch.columns(
            offsetof(Example, search_state.global_features), global_feature::network_inputs);
        return layers.at("context")(at::cat({delayed.flatten(1), global_features}, 1)).relu();
    }

    at::Tensor selection_nll(const Batch& batch, const at::Tensor& context) const {
        constexpr std::int64_t arm_features = Example::most_arms;
        const at::Tensor action_features =
            batch.columns(offsetof(Example, arm_features), arm_features * action_feature::count)
                .reshape({-1, arm_features, action_feature::count})
                .narrow(2, action_feature::first_network_input, action_feature::network_inputs);
        const at::Tensor inputs =
            at::cat({action_features, context.unsqueeze(1).expand({-1, arm_features, -1})}, 2);
        const at::Tensor scores = layers.at("score")(layers.at("scorer")(inputs).relu()).squeeze(2);
        const at::Tensor absent =
            at::arange(arm_features).ge(batch.columns(offsetof(Example, arm_count), 1));
        return scores.add(batch.columns(offsetof(Example, priors), arm_features))
            .mul(std::numbers::ln2)
            .masked_fill(absent, -1e9)
            .log_softmax(1)
            .select(1, 0)
            .mean()
            .neg();
    }

    // Binary cross-entropy under the Metropolis rule: P(accept) = exp(-rise / T).
    at::Tensor acceptance_nll(const Batch& batch, const at::Tensor& context) const {
        const at::Tensor rises = batch.columns(offsetof(Example, rises), Example::most_rises);
        const at::Tensor inverse_temperature =
            layers.at("heat")(context).clamp(-20, 20).neg().exp();
        const at::Tensor accepts = rises.abs()
                                       .mul(inverse_temperature)
                                       .neg()
                                       .exp()
                                       .mul(1 - 2 * label_noise)
                                       .add(label_noise);
        const at::Tensor likelihood = accepts.where(rises.gt(0), accepts.neg().add(1));
        const at::Tensor present = rises.ne(0);
        return likelihood.log().mul(present).sum().div(present.sum().clamp_min(1)).neg();
    }

    std::pair<at::Tensor, at::Tensor> nlls(jm::Span<const Example> examples) const {
        const Batch batch(examples);
        const at::Tensor summary = context(batch);
        return {selection_nll(batch, summary), acceptance_nll(batch, summary)};
    }
};

TorchNetwork::TorchNetwork(const Network& start) : state_(std::make_unique<State>()) {
    at::set_num_threads(1);
    Network::each_layer(start, [&](const char* name, const auto& layer) {
        const std::size_t outputs = layer.bias.size();
        state_->layers.emplace(name, TorchLayer{Parameter(borrow(layer.weight.data(), outputs,
                                                                 layer.weight.size() / outputs)),
                                                Parameter(borrow(layer.bias.data(), 1, outputs))});
    });
}

TorchNetwork::~TorchNetwork() = default;

void TorchNetwork::learn(jm::Span<const Example> batch) {
    const auto [picks, verdicts] = state_->nlls(batch);
    picks.add(verdicts).backward();
    ++state_->steps;
    for (auto& [name, layer] : state_->layers) {
        layer.weight.descend(state_->steps);
        layer.bias.descend(state_->steps);
    }
}

NegativeLogLikelihood TorchNetwork::nll(jm::Span<const Example> examples) const {
    const c10::NoGradGuard no_gradient;
    const auto [picks, verdicts] = state_->nlls(examples);
    return {picks.item<double>(), verdicts.item<double>()};
}

Network TorchNetwork::network() const {
    Network network;
    Network::each_layer(network, [&](const char* name, auto& layer) {
        state_->layers.at(name).weight.copy_to(layer.weight);
        state_->layers.at(name).bias.copy_to(layer.bias);
    });
    return network;
}

}  // namespace apprentice::transfer
