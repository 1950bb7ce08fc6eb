#include "cnh/cpu/encoder.hpp"

#include <algorithm>
#include <array>

#include "cnh/cpu/sparse.hpp"

namespace cnh::cpu {
namespace {

// So many rows of attention weights stay in the first-level cache.
constexpr std::size_t block = 36;

void interleave(float* row, float factor) {
    std::array<float, width> plain{};
    std::copy_n(row, width, plain.begin());
    for (std::size_t place = 0; place < width; ++place) {
        row[place] = factor * plain[channel_at(place)];
    }
}

}  // namespace

void add_row(const float* row, float* rows, std::size_t count) {
    for (float* target = rows; target != rows + count * width; target += width) {
        std::transform(row, row + width, target, target, std::plus());
    }
}

void Encoder::project(const Projections& projections, std::size_t first, std::size_t count,
                      std::size_t seen) {
    projections.query(&tokens_[first * width], count, queries_.data());
    projections.key(tokens_.data(), seen, keys_.data());
    projections.value(tokens_.data(), seen, values_.data());
}

void Encoder::attend_locally(const Projections& projections, std::size_t nodes,
                             std::size_t neighbours) {
    project(projections, 0, nodes + 1, nodes + 1);
    for (std::size_t token = 0; token <= nodes; ++token) {
        interleave(&queries_[token * width], attention_scale);
        interleave(&keys_[token * width], 1);
        interleave(&values_[token * width], 1);
    }
    weights_.resize(scratch_size(nodes + 1));
    for (std::size_t token = 0; token <= nodes; ++token) {
        // The preference attends to every node.
        const Nodes near =
            token < nodes ? distance_bias_.order(token).first(neighbours) : distance_bias_.order(0);
        attended_.assign(near.begin(), near.end());
        attended_.push_back(nodes);
        attend_to(attended_, &queries_[token * width], keys_.data(), distance_bias_[token],
                  values_.data(), weights_.data());
        for (std::size_t place = 0; place < width; ++place) {
            mixed_[token * width + channel_at(place)] = weights_[place];
        }
    }
}

void Encoder::attend(const Projections& projections, std::size_t first, std::size_t count,
                     std::size_t seen, float* mixed) {
    project(projections, first, count, seen);
    const std::size_t stride = padded(seen);
    padding_.assign(stride, closed);
    std::fill_n(padding_.begin(), seen, 0.0F);
    weights_.resize(block * stride);

    for (std::size_t column = 0; column < width; column += head_width) {
        head_keys_.pack(&keys_[column], head_width, 1, seen, width, attention_scale);
        head_values_.pack(&values_[column], seen, width, head_width, 1);
        for (std::size_t top = 0; top < count; top += block) {
            const std::size_t rows = std::min(block, count - top);
            const Rows<float> weights{weights_.data(), stride};
            const Rows<float> head{mixed + top * width + column, width};
            multiply({&queries_[top * width + column], width}, rows, head_keys_, nullptr, weights);
            std::array<float, block> shares{};
            for (std::size_t row = 0; row < rows; ++row) {
                const float* bias = count == seen ? distance_bias_[top + row] : padding_.data();
                shares[row] =
                    1 / exponentiate(weights[row], bias, stride, head_slopes[column / head_width]);
            }
            multiply({weights.values, stride}, rows, head_values_, nullptr, head);
            for (std::size_t row = 0; row < rows; ++row) {
                std::for_each_n(head[row], head_width, [&](float& x) { x *= shares[row]; });
            }
        }
    }
}

const float* Encoder::run(const Layers& layers, const Task& task, const Vector& preference) {
    const std::size_t nodes = task.nodes;
    const std::size_t rows = nodes + 1;
    for (Floats* buffer : {&tokens_, &queries_, &keys_, &values_, &mixed_, &update_}) {
        buffer->resize(rows * width);
    }
    hidden_.resize(rows * hidden_width);
    float* const last = &tokens_[nodes * width];

    std::array<float, jm::max_objectives> preference_input{};
    std::ranges::copy(preference, preference_input.begin());
    layers.node(task.features.data(), nodes, tokens_.data());
    if (task.problem.capacitated) {
        layers.depot(task.row(0), 1, tokens_.data());
    }
    layers.preference(preference_input.data(), 1, last);

    std::array<float, condition_width> condition{};
    std::ranges::copy(summing_to_one(preference, task.problem.objectives),
                      preference_input.begin());
    layers.condition(preference_input.data(), 1, condition.data());
    gelu(condition.data(), condition.size());
    distance_bias_.measure(layers.config, task, preference);

    const SpecialTokens special{task.problem.capacitated,
                                layers.config.special_weight(task.customers())};
    for (const EncoderLayer& layer : layers.encoder) {
        if (layers.config.limits_encoder(nodes)) {
            attend_locally(layer.self, nodes, layers.config.neighbours);
        } else {
            attend(layer.self, 0, rows, rows, mixed_.data());
        }
        if (layers.config.attention != Attention::self) {
            layer.cross(last, 1, update_.data());
            add_row(update_.data(), mixed_.data(), nodes);
        }
        if (layers.config.attention == Attention::triple) {
            attend(layer.back, nodes, 1, nodes, update_.data());
            add_row(update_.data(), &mixed_[nodes * width], 1);
        }
        layer.combine(mixed_.data(), rows, update_.data());
        layer.norm1(tokens_.data(), update_.data(), rows, condition.data(), special);
        layer.expand(tokens_.data(), rows, hidden_.data());
        gelu(hidden_.data(), hidden_.size());
        layer.contract(hidden_.data(), rows, update_.data());
        layer.norm2(tokens_.data(), update_.data(), rows, condition.data(), special);
    }
    return tokens_.data();
}

}  // namespace cnh::cpu
