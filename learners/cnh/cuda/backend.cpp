#include "cnh/cuda/backend.hpp"

#include <limits>

#include "cnh/cuda/rollout.hpp"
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

// Keeps contiguous copies alive while the kernel's arguments point into them.
class Arrays {
public:
    template <class Number = float>
    const Number* of(const at::Tensor& tensor) {
        return tensor.defined() ? held_.emplace_back(tensor.contiguous()).const_data_ptr<Number>()
                                : nullptr;
    }

private:
    std::vector<at::Tensor> held_;
};

class FusedEngine : public torch::BatchEngine {
public:
    FusedEngine(std::shared_ptr<const torch::Reference> reference, std::vector<float>* trace)
        : BatchEngine(std::move(reference)), trace_(trace) {}

private:
    void roll(const torch::Batch& batch, const at::Tensor& uniform_draws,
              const at::Tensor& sequences) const override {
        const torch::Encoding encoding = reference().encode(batch);
        const auto& weights = reference().weights();
        const std::int64_t count = sequences.size(0);
        const std::int64_t nodes = batch.features.size(1);

        const at::Tensor by_current = attention_scores(encoding.from_current, encoding.keys);
        if (encoding.distance_bias.defined()) {
            by_current.add_(reference().by_heads(encoding.distance_bias));
        }
        const at::Tensor contexts = reference().config().problem.capacitated
                                        ? weights.at("decoder.load.weight").view({1, 1, width})
                                        : encoding.from_first;
        const at::Tensor pointer_keys =
            encoding.pointer_keys.matmul(weights.at("decoder.combine.weight"))
                .div_(std::sqrt(double{width}));
        const at::Tensor trace =
            trace_ != nullptr
                ? by_current.new_full({count, sequences.size(1), sequences.size(2), nodes},
                                      std::numeric_limits<float>::quiet_NaN())
                : at::Tensor();

        Arrays arrays;
        const KernelArguments arguments{
            .requests = static_cast<int>(count),
            .nodes = static_cast<int>(nodes),
            .starts = static_cast<int>(sequences.size(1)),
            .steps = static_cast<int>(sequences.size(2)),
            .by_current = arrays.of(by_current.permute({0, 2, 3, 1})),
            .by_context =
                arrays.of(attention_scores(contexts, encoding.keys).permute({0, 2, 3, 1})),
            .values = arrays.of(encoding.values.transpose(1, 2)),
            .pointer_keys = arrays.of(pointer_keys.transpose(1, 2)),
            .pointer_bias = arrays.of(encoding.pointer_bias.defined()
                                          ? encoding.pointer_bias
                                          : by_current.new_zeros({count, nodes, nodes})),
            .demands = arrays.of<double>(batch.demands),
            .distances = arrays.of(encoding.distances),
            .look_ahead_weights = arrays.of(encoding.look_ahead_weights),
            .uniform_draws = arrays.of(uniform_draws),
            .sequences = sequences.data_ptr<std::int32_t>(),
            .trace = trace.defined() ? trace.data_ptr<float>() : nullptr};
        if (reference().device().is_cpu()) {
            emulate(arguments);
        } else if constexpr (has_kernel) {
            launch(arguments);
        }
        if (trace_ != nullptr) {
            *trace_ = torch::to_stored(trace).values;
        }
    }

    std::vector<float>* trace_;
};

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
