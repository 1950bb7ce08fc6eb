#include "cnh/torch/reference.hpp"

#include <ATen/Context.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/scaled_dot_product_attention.h>

#include <cmath>
#include <utility>

#include "cnh/vehicle.hpp"

namespace cnh::torch {
namespace {

// [B, N, width] to [B, heads, N, head_width], and back.
at::Tensor split_heads(const at::Tensor& tokens) {
    return tokens.unflatten(2, {heads, head_width}).transpose(1, 2);
}
at::Tensor join_heads(const at::Tensor& parts) { return parts.transpose(1, 2).flatten(2); }

at::Tensor matches(const at::Tensor& queries, const at::Tensor& keys) {
    return queries.matmul(keys.transpose(1, 2)).div(std::sqrt(double{width}));
}

// [B, N, N]
at::Tensor distances_in(const at::Tensor& features, std::int64_t pair) {
    const auto squares = [&](std::int64_t column) {
        const at::Tensor along = features.narrow(2, column, 1).contiguous();
        return along.sub(along.view({-1, 1, features.size(1)})).square_();
    };
    return squares(2 * pair).add_(squares(2 * pair + 1)).sqrt_();
}

// [B, N, N], as ModelConfig::locality defines them. `shares` is [B, 1, objectives].
at::Tensor distances_in_units(const Problem& problem, const at::Tensor& features,
                              const at::Tensor& shares) {
    const std::int64_t nodes = features.size(1);
    const at::Tensor distances = features.new_zeros({features.size(0), nodes, nodes});
    for (std::int64_t pair = 0; std::cmp_less(pair, problem.pairs()); ++pair) {
        const at::Tensor apart = distances_in(features, pair);
        distances.add_(problem.capacitated ? apart : apart.mul(shares.narrow(2, pair, 1)));
    }
    distances.diagonal(0, 1, 2).fill_(distance_bound);
    distances.div_(distances.amin(2, true).mean(1, true).add(least_unit));
    distances.diagonal(0, 1, 2).fill_(1);
    return distances;
}

at::Tensor order_by(const Problem& problem, const at::Tensor& distances) {
    const at::Tensor keys = distances.clone();
    keys.narrow(2, 0, problem.capacitated ? 1 : 0).fill_(-1);
    return keys.argsort(/*stable=*/true, 2);
}

// [B, R, N]: the look-ahead features of vehicle.hpp, weighted and summed.
at::Tensor look_ahead_scores(const Batch& batch, const Encoding& encoding,
                             const Decisions& decisions) {
    const at::Tensor excess = rows_at(encoding.distances, decisions.current)
                                  .add_(encoding.distances.narrow(1, 0, 1))
                                  .sub_(decisions.slack.unsqueeze(2));
    const at::Tensor over = excess.relu();
    const at::Tensor free_capacity = decisions.free_capacity.to(at::kFloat).unsqueeze(2);
    const at::Tensor spare = free_capacity.sub(batch.demands.to(at::kFloat)).relu_();
    const std::array<at::Tensor, look_ahead_count> look_ahead{
        over.div(over.add(slight_overrun)), over,
        over.sub(excess).div_(little_slack).add_(1).reciprocal_(),
        spare.div_(little_capacity).add_(1).reciprocal_(), free_capacity};

    const std::vector<at::Tensor> halves = encoding.look_ahead_weights.chunk(2, 2);
    const std::vector<at::Tensor> of_current = rows_at(halves[0], decisions.current).split(1, 2);
    const std::vector<at::Tensor> of_candidates =
        halves[1].transpose(1, 2).contiguous().split(1, 1);
    const at::Tensor sum = excess.new_zeros(excess.sizes());
    for (std::size_t feature = 0; feature < look_ahead_count; ++feature) {
        sum.addcmul_(of_current[feature].add(of_candidates[feature]), look_ahead[feature]);
    }
    return sum;
}

}  // namespace

at::Device find_device(Device device) {
    if (device == Device::cuda && !at::hasCUDA()) {
        throw jm::BadInput(
            "LibTorch finds no GPU; that takes an NVIDIA driver, and a build against a PyTorch "
            "with CUDA, as docs/cnh-gpu.md describes");
    }
    return device != Device::cpu && at::hasCUDA() ? at::Device(at::kCUDA, 0) : at::kCPU;
}

Reference::Reference(const Model& model, at::Device device)
    : config_(model.config),
      device_(device),
      slopes_(
          to_tensor(std::vector(head_slopes.begin(), head_slopes.end()), {heads, 1, 1}, device)) {
    for (const auto& [name, stored] : model.weights) {
        weights_[name] = to_tensor(stored, device);
    }
}

at::Tensor Reference::linear(const std::string& name, const at::Tensor& inputs) const {
    const auto bias = weights_.find(name + ".bias");
    return at::linear(inputs, weights_.at(name + ".weight"),
                      bias != weights_.end() ? bias->second : at::Tensor());
}

at::Tensor Reference::normalise(const std::string& name, const at::Tensor& tokens,
                                const Context& context) const {
    at::Tensor scale = weights_.at(name + ".weight");
    at::Tensor shift = weights_.at(name + ".bias");
    if (config_.conditioning) {
        const std::vector<at::Tensor> changes =
            linear(name + ".condition", context.condition).chunk(2, 2);
        scale = scale.add(changes[0]);
        shift = shift.add(changes[1]);
    }
    const auto mean = [&](const at::Tensor& values) {
        return context.shares.defined() ? values.mul(context.shares).sum(1, true)
                                        : values.mean(1, true);
    };
    const at::Tensor centred = tokens.sub(mean(tokens));
    return shift.addcmul(centred, scale.mul(mean(centred.mul(centred)).add(norm_epsilon).rsqrt()));
}

at::Tensor Reference::attend(const std::string& prefix, const at::Tensor& from,
                             const at::Tensor& to, const at::Tensor& bias) const {
    const auto project = [&](const char* name, const at::Tensor& tokens) {
        return split_heads(linear(prefix + name, tokens).to(attention_type_));
    };
    return join_heads(at::scaled_dot_product_attention(
                          project("query", from), project("key", to), project("value", to),
                          bias.defined() ? std::optional(bias) : std::nullopt))
        .to(at::kFloat);
}

// The last token is the preference.
at::Tensor Reference::encoder_layer(const std::string& prefix, const at::Tensor& tokens,
                                    const Context& context) const {
    at::Tensor mixed = attend(prefix, tokens, tokens, context.bias);
    if (config_.attention != Attention::self) {
        const std::int64_t nodes = tokens.size(1) - 1;
        const at::Tensor preference = tokens.narrow(1, nodes, 1);
        // A softmax over the one preference is 1, so every node receives the same.
        const at::Tensor to_nodes = linear(prefix + "cross", preference).expand({-1, nodes, -1});
        const at::Tensor to_preference =
            config_.attention == Attention::triple
                ? attend(prefix + "back.", preference, tokens.narrow(1, 0, nodes), {})
                : preference.new_zeros(preference.sizes());
        mixed = mixed.add(at::cat({to_nodes, to_preference}, 1));
    }
    const at::Tensor attended =
        normalise(prefix + "norm1", tokens.add(linear(prefix + "combine", mixed)), context);
    const at::Tensor hidden = at::gelu(linear(prefix + "expand", attended));
    return normalise(prefix + "norm2", attended.add(linear(prefix + "contract", hidden)), context);
}

// [B, heads, N + 1, N + 1], with the preference last.
at::Tensor Reference::encoder_bias(const at::Tensor& distance_bias, const at::Tensor& order) const {
    const std::int64_t nodes = distance_bias.size(1);
    at::Tensor bias = distance_bias;
    if (config_.limits_encoder(nodes)) {
        bias = bias.scatter(2, order.slice(2, config_.neighbours), closed);
    }
    // A GPU's attention would copy rows that are not aligned, in every layer.
    bias = at::constant_pad_nd(bias, {0, 16 - nodes % 16, 0, 1}, -std::log1p(preference_distance));
    return by_heads(bias).to(attention_type_).narrow(3, 0, nodes + 1);
}

Encoding Reference::encode(const Batch& batch) const {
    const Problem& problem = config_.problem;
    const at::Tensor& features = batch.features;
    const std::int64_t nodes = features.size(1);
    const std::int64_t depots = problem.capacitated ? 1 : 0;

    std::vector<at::Tensor> parts;
    if (problem.capacitated) {
        parts.push_back(linear("embed.depot", features.narrow(1, 0, 1).narrow(2, 0, 2)));
    }
    parts.push_back(linear("embed.node", features.narrow(1, depots, nodes - depots)));
    const at::Tensor& preferences = batch.preferences;
    parts.push_back(linear("embed.preference", preferences));
    at::Tensor tokens = at::cat(parts, 1);

    const at::Tensor shares = preferences.div(preferences.sum(2, true));
    Context context;
    if (config_.conditioning) {
        context.condition = at::gelu(linear("embed.condition", shares));
    }
    if (const float weight = config_.special_weight(nodes - depots); weight != 1) {
        context.shares = features.new_full({nodes + 1, 1}, weight);
        context.shares.slice(0, depots, nodes).fill_(1);
        context.shares.div_(context.shares.sum());
    }
    at::Tensor distance_bias;
    at::Tensor order;
    if (config_.locality) {
        const at::Tensor distances = distances_in_units(problem, features, shares);
        order = config_.is_local() ? order_by(problem, distances) : at::Tensor();
        distance_bias = distances.log1p().neg_();
        context.bias = encoder_bias(distance_bias, order);
    }
    for (std::size_t layer = 0; layer < config_.layers; ++layer) {
        tokens = encoder_layer(layer_prefix(layer), tokens, context);
    }

    Encoding encoding = prepare_decoder(tokens.narrow(1, 0, nodes).contiguous(), distance_bias);
    encoding.order = order;
    if (problem.capacitated) {
        encoding.distances = distances_in(features, 0);
    }
    return encoding;
}

Encoding Reference::prepare_decoder(const at::Tensor& embedded,
                                    const at::Tensor& distance_bias) const {
    const bool capacitated = config_.problem.capacitated;
    const std::size_t customers = embedded.size(1) - (capacitated ? 1 : 0);
    at::Tensor sized = embedded;
    if (config_.size_embedding) {
        const at::Tensor code = to_tensor(size_code(customers), {1, width}, device_);
        sized = embedded.add(linear("size.contract", linear("size.expand", code)));
    }
    at::Tensor pointer_bias = config_.locality ? distance_bias.mul(pointer_slope) : at::Tensor();
    if (config_.shortcut) {
        const at::Tensor direct = matches(linear("decoder.shortcut", embedded), sized);
        pointer_bias = config_.locality ? pointer_bias.add(direct) : direct;
    }
    return {linear("decoder.current", embedded),
            capacitated ? at::Tensor() : linear("decoder.first", embedded),
            split_heads(linear("decoder.key", sized)),
            split_heads(linear("decoder.value", sized)),
            sized,
            distance_bias,
            {},
            pointer_bias,
            {},
            config_.foresight ? linear("decoder.cues", embedded) : at::Tensor()};
}

at::Tensor Reference::mask(const Batch& batch, const Encoding& encoding,
                           const Decisions& decisions) const {
    at::Tensor shut = decisions.visited;
    if (config_.problem.capacitated) {
        shut = shut.logical_or(
            batch.demands.gt(decisions.free_capacity.add(load_tolerance).unsqueeze(2)));
        shut.select(2, 0).copy_(decisions.current.eq(0));
    }
    if (config_.candidates != 0 && std::cmp_less(config_.candidates, shut.size(2))) {
        const at::Tensor order = rows_at(encoding.order, decisions.current);
        const at::Tensor far = shut.logical_not()
                                   .gather(2, order)
                                   .cumsum(2, at::kShort)
                                   .gt(static_cast<std::int64_t>(config_.candidates));
        if (config_.problem.capacitated) {
            far.logical_and_(decisions.current.ne(0).unsqueeze(2));
        }
        shut = shut.logical_or(far.scatter(2, order, far));
    }
    return shut.to(at::kFloat).mul_(closed);
}

at::Tensor Reference::scores(const Batch& batch, const Encoding& encoding,
                             const Decisions& decisions, const at::Tensor& mask) const {
    const at::Tensor context =
        config_.problem.capacitated
            ? linear("decoder.load", decisions.free_capacity.to(at::kFloat).unsqueeze(2))
            : rows_at(encoding.from_first, decisions.first);
    const at::Tensor queries = rows_at(encoding.from_current, decisions.current).add(context);
    at::Tensor bias = mask.unsqueeze(1);
    if (config_.locality) {
        bias = by_heads(rows_at(encoding.distance_bias, decisions.current)).add_(bias);
    }
    const at::Tensor glimpses = join_heads(at::scaled_dot_product_attention(
        split_heads(queries), encoding.keys, encoding.values, bias));

    at::Tensor scores = matches(linear("decoder.combine", glimpses), encoding.pointer_keys);
    if (encoding.pointer_bias.defined()) {
        scores = scores.add(rows_at(encoding.pointer_bias, decisions.current));
    }
    return config_.foresight ? scores.add(look_ahead_scores(batch, encoding, decisions)) : scores;
}

}  // namespace cnh::torch
