#include "cnh/cuda/backend.hpp"

#include <ATen/ops/stack.h>

#include <algorithm>
#include <limits>

#include "cnh/cuda/arguments.hpp"
#include "cnh/torch/backend.hpp"
#include "cnh/torch/batch_engine.hpp"

namespace cnh::cuda {
namespace {

#ifdef CNH_KERNEL
constexpr bool has_kernel = true;
#else
constexpr bool has_kernel = false;
#endif

// Queries [B, R, width] and keys [B, heads, N, head_width] give [B, heads, R, N].
at::Tensor attention_scores(const at::Tensor& queries, const at::Tensor& keys) {
    return queries.mul(attention_scale)
        .unflatten(2, {heads, head_width})
        .transpose(1, 2)
        .matmul(keys.transpose(2, 3));
}

// [B, N, heads, head_width] to the rows of Tables.
at::Tensor by_lanes(const at::Tensor& rows) { return rows.unflatten(3, {4, 4}).transpose(2, 3); }

template <class Number>
Number* data_of(const at::Tensor& tensor) {
    return tensor.defined() ? tensor.data_ptr<Number>() : nullptr;
}

// In the order of Tables. The last is missing without look-ahead.
Tables tables_in(const std::vector<at::Tensor>& all) {
    const auto at = [&](std::size_t index) {
        return index < all.size() ? data_of<float>(all[index]) : nullptr;
    };
    return {at(0), at(1), at(2), at(3), at(4), at(5)};
}

// Encodes a batch, and holds the arrays that the kernel's arguments point into.
struct Launch {
    Launch(const torch::Reference& reference, const torch::Batch& batch,
           const at::Tensor& sequences, const at::Tensor& log_likelihoods) {
        const ModelConfig& config = reference.config();
        const torch::Encoding encoding = reference.encode(batch);
        const std::int64_t count = sequences.size(0);
        const std::int64_t nodes = batch.features.size(1);

        at::Tensor by_current = attention_scores(encoding.from_current, encoding.keys);
        if (config.locality) {
            by_current = by_current.add(reference.by_heads(encoding.distance_bias));
        }
        const at::Tensor contexts =
            config.problem.capacitated
                ? reference.weights().at("decoder.load.weight").view({1, 1, width})
                : encoding.from_first;
        const at::Tensor pointer_keys = encoding.pointer_keys.matmul(
            reference.weights().at("decoder.combine.weight").div(std::sqrt(double{width})));
        tables = {by_current.permute({0, 2, 3, 1}),
                  attention_scores(contexts, encoding.keys).permute({0, 2, 3, 1}),
                  by_lanes(encoding.values.transpose(1, 2)),
                  by_lanes(pointer_keys.unflatten(2, {heads, head_width})),
                  encoding.pointer_bias.defined() ? encoding.pointer_bias
                                                  : by_current.new_zeros({count, nodes, nodes})};
        if (config.foresight) {
            tables.push_back(encoding.look_ahead_weights);
        }
        for (at::Tensor& table : tables) {
            table = table.contiguous();
        }
        order = config.is_local() ? encoding.order.to(at::kShort).contiguous() : at::Tensor();
        distances = encoding.distances;

        arguments.requests = static_cast<int>(count);
        arguments.nodes = static_cast<int>(nodes);
        arguments.starts = static_cast<int>(sequences.size(1));
        arguments.steps = static_cast<int>(sequences.size(2));
        arguments.candidates = static_cast<int>(config.candidates != 0 ? config.candidates : nodes);
        arguments.tables = tables_in(tables);
        arguments.order = data_of<std::int16_t>(order);
        arguments.demands = data_of<double>(batch.demands);
        arguments.distances = data_of<float>(distances);
        arguments.sequences = data_of<std::int16_t>(sequences);
        arguments.log_likelihoods = data_of<float>(log_likelihoods);
        arguments.parts = 1;
    }

    void run() const {
        if (tables.front().is_cpu()) {
            emulate(arguments);
        } else if constexpr (has_kernel) {
            launch(arguments);
        }
    }

    std::vector<at::Tensor> tables;
    at::Tensor order, distances;
    KernelArguments arguments{};
};

class FusedEngine : public torch::BatchEngine {
public:
    FusedEngine(std::shared_ptr<const torch::Reference> reference, std::vector<float>* trace)
        : BatchEngine(std::move(reference)), trace_(trace) {}

private:
    void roll(const torch::Batch& batch, const at::Tensor& uniform_draws,
              const at::Tensor& sequences, const at::Tensor& log_likelihoods) const override {
        Launch work(reference(), batch, sequences, log_likelihoods);
        const at::Tensor trace =
            trace_ != nullptr
                ? log_likelihoods.new_full({sequences.numel(), batch.features.size(1)},
                                           std::numeric_limits<float>::quiet_NaN())
                : at::Tensor();
        work.arguments.uniform_draws = data_of<float>(uniform_draws);
        work.arguments.trace = data_of<float>(trace);
        work.run();
        if (trace_ != nullptr) {
            *trace_ = torch::to_stored(trace).values;
        }
    }

    std::vector<float>* trace_;
};

// About so many warps fill a large GPU.
constexpr std::int64_t filling_warps = 6000;

}  // namespace

std::optional<std::string> obstacle() {
    if constexpr (!has_kernel) {
        return "this build has no CUDA kernel, since CMake found no fit CUDA Toolkit";
    } else if (!torch::has_gpu()) {
        return "LibTorch finds no GPU; that takes an NVIDIA driver, and a PyTorch with CUDA";
    } else if (const char* cause = launch_obstacle()) {
        return std::string("the CUDA kernel does not suit this GPU or its driver: ") + cause;
    }
    return {};
}

double accumulate_gradients(const torch::Reference& network, std::span<const Sample> samples) {
    std::size_t most = 0;
    for (const Sample& sample : samples) {
        most = std::max(most, sample.sequences.size());
    }
    // Missing sequences have a weight of zero.
    const std::size_t steps = samples.front().task.most_steps();
    std::vector<std::int16_t> nodes(samples.size() * most * steps);
    std::vector<float> amounts(samples.size() * most);
    for (std::size_t first = 0; const Sample& sample : samples) {
        std::ranges::copy(sample.weights, &amounts[first]);
        for (std::size_t row = first; const Sequence& sequence : sample.sequences) {
            std::ranges::copy(sequence, &nodes[row++ * steps]);
        }
        first += most;
    }
    const at::Device device = network.device();
    const at::Tensor sequences =
        torch::to_tensor(nodes, {std::ssize(samples), static_cast<std::int64_t>(most), -1}, device);
    const at::Tensor weights = torch::to_tensor(amounts, {-1}, device);
    const at::Tensor log_likelihoods = weights.new_zeros(weights.sizes());
    const torch::Batch batch(samples, device);

    Launch work(network, batch, sequences, log_likelihoods);
    std::vector<at::Tensor> gradients(work.tables.size());
    std::ranges::transform(work.tables, gradients.begin(),
                           [](const at::Tensor& table) { return table.new_zeros(table.sizes()); });
    work.arguments.weights = data_of<float>(weights);
    work.arguments.gradients = tables_in(gradients);
    work.arguments.parts = static_cast<int>(
        std::clamp<std::int64_t>(filling_warps / weights.numel(), 1, device.is_cpu() ? 2 : 32));
    work.run();

    // This sum has those gradients, so autograd carries them on to the weights.
    std::vector<at::Tensor> terms(gradients.size());
    std::ranges::transform(work.tables, gradients, terms.begin(),
                           [](const at::Tensor& table, const at::Tensor& gradient) {
                               return table.flatten().dot(gradient.flatten());
                           });
    const auto loss = -log_likelihoods.dot(weights).item<double>();
    at::stack(terms).sum().backward();
    return loss;
}

Backend backend(const Model& model, Device device, std::vector<float>* trace) {
    if (const auto cause = device == Device::cpu ? std::nullopt : obstacle()) {
        throw jm::BadInput(*cause + "; see docs/cnh-gpu.md");
    }
    const at::Device place = torch::find_device(device == Device::cpu ? device : Device::cuda);
    return backend(std::make_shared<const torch::Reference>(model, place), trace);
}

Backend backend(std::shared_ptr<const torch::Reference> network, std::vector<float>* trace) {
    return [trace, network = std::move(network)] {
        return std::make_unique<FusedEngine>(network, trace);
    };
}

}  // namespace cnh::cuda
