#include "cnh/cpu/network.hpp"

#include <array>
#include <cmath>

#include "cnh/cpu/sparse.hpp"

namespace cnh::cpu {

void Network::encode(const Task& task, const Vector& preference) {
    const Layers& layers = *layers_;
    nodes_ = task.nodes;
    const float* embedded = encoder_.run(layers, task, preference);
    sized_.assign(embedded, embedded + nodes_ * width);
    if (layers.config.size_embedding) {
        add_size(task);
    }

    const auto project = [](const Linear& layer, const float* inputs, std::size_t rows,
                            Floats& outputs) {
        outputs.resize(rows * width);
        layer(inputs, rows, outputs.data());
    };
    project(layers.key, sized_.data(), nodes_, keys_);
    project(layers.value, sized_.data(), nodes_, values_);
    project(layers.pointer, sized_.data(), nodes_, pointer_keys_);
    project(layers.current, embedded, nodes_, queries_);
    if (constexpr float full_capacity = 1; task.problem.capacitated) {
        project(layers.context, &full_capacity, 1, contexts_);
    } else {
        project(layers.context, embedded, nodes_, contexts_);
    }

    by_current_.resize(nodes_ * nodes_ * heads);
    for (std::size_t node = 0; node < nodes_; ++node) {
        tabulate(&queries_[node * width], keys_.data(), nodes_, encoder_.distance_bias()[node],
                 &by_current_[node * nodes_ * heads]);
    }
    by_context_.resize(nodes_ * heads);
    tabulated_context_ = nodes_;
    tabulate_pointer_bias(embedded);
    if (layers.config.foresight) {
        look_ahead_.prepare(task, layers.look_ahead, embedded);
    }
    candidates_.resize(nodes_);
    scratch_.resize(scratch_size(nodes_));
    scores_.assign(padded(nodes_), 0);
}

Choices Network::score(const PartialSolution& partial) {
    const ModelConfig& config = layers_->config;
    const std::size_t context = config.problem.capacitated ? 0 : partial.first();
    if (context != tabulated_context_) {
        tabulate(&contexts_[context * width], keys_.data(), nodes_, nullptr, by_context_.data());
        tabulated_context_ = context;
    }
    const std::size_t current = partial.current();
    const Nodes candidates = partial.candidates(encoder_.distance_bias().order(current),
                                                config.candidates, candidates_.data());
    point({candidates, &by_current_[current * nodes_ * heads], by_context_.data(),
           partial.free_capacity(), values_.data(), pointer_keys_.data(),
           &pointer_bias_[current * padded(nodes_)]},
          scratch_.data(), scores_.data());
    if (config.foresight) {
        look_ahead_.add(partial, candidates, scores_.data());
    }
    return {candidates, {scores_.data(), candidates.size()}};
}

void Network::add_size(const Task& task) {
    std::array<float, 2 * width> hidden{};
    std::array<float, width> embedding{};
    layers_->size_expand(size_code(task.customers()).data(), 1, hidden.data());
    layers_->size_contract(hidden.data(), 1, embedding.data());
    add_row(embedding.data(), sized_.data(), nodes_);
}

void Network::tabulate_pointer_bias(const float* embedded) {
    const std::size_t stride = padded(nodes_);
    pointer_bias_.assign(nodes_ * stride, 0);
    if (layers_->config.shortcut) {
        shortcuts_.resize(nodes_ * width);
        layers_->shortcut(embedded, nodes_, shortcuts_.data());
        plain_keys_.pack(sized_.data(), width, 1, nodes_, width, 1 / std::sqrt(float{width}));
        multiply({shortcuts_.data(), width}, nodes_, plain_keys_, nullptr,
                 {pointer_bias_.data(), stride});
    }
    for (std::size_t node = 0; node < nodes_; ++node) {
        add_multiple(encoder_.distance_bias()[node], pointer_slope, stride,
                     &pointer_bias_[node * stride]);
    }
}

}  // namespace cnh::cpu
