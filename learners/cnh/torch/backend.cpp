#include "cnh/torch/backend.hpp"

#include <ATen/Context.h>
#include <ATen/ops/arange.h>
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <cmath>

#include "cnh/torch/batch_engine.hpp"

namespace cnh::torch {
namespace {

// Requests with so many pairs of nodes are taken at once. Each pair needs about 150 bytes.
constexpr std::size_t pairs_on_cpu = std::size_t{1} << 14;
constexpr std::size_t pairs_on_gpu = std::size_t{1} << 22;

// [B, S, 1]: the first candidate whose cumulative probability exceeds the draw or, should rounding
// leave none, the last. `order` is [B, S, N], or undefined for the nodes' own.
at::Tensor draw_nodes(const at::Tensor& logarithms, const at::Tensor& mask, const at::Tensor& order,
                      const at::Tensor& uniform_draws) {
    if (order.defined()) {
        return order.gather(
            2, draw_nodes(logarithms.gather(2, order), mask.gather(2, order), {}, uniform_draws));
    }
    const std::int64_t nodes = mask.size(2);
    const at::Tensor reached = logarithms.exp().cumsum(2).gt(uniform_draws.unsqueeze(2));
    const at::Tensor index = at::arange(nodes, mask.options());
    return index.neg().add(2 * nodes).where(reached, index).add(mask).argmax(2, true);
}

// As Vehicle does, for all rollouts at once.
class Fleet {
public:
    Fleet(const Batch& batch, const Encoding& encoding, Decisions& decisions)
        : demands_(batch.demands.squeeze(1)),
          distances_(encoding.distances),
          limit_(distances_.select(1, 0).amax(1, true).mul(2)),
          driven_(distances_.new_zeros(decisions.first.sizes())) {
        decisions.current = decisions.first.new_zeros(decisions.first.sizes());
        decisions.free_capacity = demands_.new_ones(decisions.first.sizes());
    }

    void go(const at::Tensor& next, Decisions& decisions) {
        const at::Tensor home = next.eq(0);
        const at::Tensor arcs =
            distances_.flatten(1).gather(1, next.add(decisions.current, distances_.size(1)));
        driven_ = driven_.add(arcs).masked_fill_(home, 0);
        limit_ = limit_.maximum(driven_.add(distances_.select(1, 0).gather(1, next)));
        decisions.free_capacity =
            decisions.free_capacity.sub(demands_.gather(1, next)).masked_fill_(home, 1);
        decisions.slack = limit_.sub(driven_);
    }

private:
    at::Tensor demands_, distances_, limit_, driven_;
};

class TorchEngine : public BatchEngine {
public:
    using BatchEngine::BatchEngine;

private:
    void roll(const Batch& batch, const at::Tensor& uniform_draws, const at::Tensor& sequences,
              const at::Tensor& log_likelihoods) const override {
        const Encoding encoding = reference().encode(batch);
        const std::int64_t nodes = batch.features.size(1);
        Decisions decisions;
        decisions.first = sequences.select(2, 0).to(at::kLong);
        decisions.visited =
            sequences.new_zeros({sequences.size(0), sequences.size(1), nodes}, at::kBool);
        std::optional<Fleet> fleet;
        if (reference().config().problem.capacitated) {
            fleet.emplace(batch, encoding, decisions);
        }

        at::Tensor next = decisions.first;
        for (std::int64_t step = 1; step < sequences.size(2); ++step) {
            if (fleet) {
                fleet->go(next, decisions);
            }
            decisions.current = next;
            decisions.visited.scatter_(2, next.unsqueeze(2), true);
            at::Tensor done;
            if (fleet && step >= nodes - 1) {
                done = decisions.visited.narrow(2, 1, nodes - 1).all(2);
                if (done.all().item<bool>()) {
                    break;
                }
            }

            const at::Tensor mask = reference().mask(batch, encoding, decisions);
            const at::Tensor scores = reference().scores(batch, encoding, decisions, mask);
            if (uniform_draws.defined()) {
                const at::Tensor logarithms = log_probabilities(scores, mask);
                next = draw_nodes(
                    logarithms, mask,
                    encoding.order.defined() ? rows_at(encoding.order, next) : at::Tensor(),
                    uniform_draws.select(2, step));
                const at::Tensor logarithm = logarithms.gather(2, next).squeeze(2);
                log_likelihoods.add_(done.defined() ? logarithm.masked_fill(done, 0) : logarithm);
                next = next.squeeze(2);
            } else {
                next = scores.add(mask).argmax(2);
            }
            if (done.defined()) {
                next.masked_fill_(done, 0);
            }
            sequences.select(2, step).copy_(next);
            // The squares overflow before a score can outweigh the mask, and 0 times that is NaN.
            log_likelihoods.add_(scores.norm(2, 2), 0);
        }
    }
};

}  // namespace

std::size_t BatchEngine::batch_size(std::size_t nodes) const {
    const std::size_t pairs = reference_->device().is_cpu() ? pairs_on_cpu : pairs_on_gpu;
    return std::clamp<std::size_t>(pairs / (nodes * nodes), 1, 1024);
}

void BatchEngine::build_batch(std::span<const RolloutRequest> requests, std::span<Rollouts> built) {
    const c10::InferenceMode no_gradients;
    const at::Device device = reference_->device();
    const RolloutRequest& first = requests.front();
    const std::size_t steps = first.task.most_steps();
    const std::array shape{std::ssize(requests), std::ssize(first.starts),
                           static_cast<std::int64_t>(steps)};

    const at::Tensor starts =
        joined<std::int16_t>(requests, &RolloutRequest::starts, {shape[0], shape[1]}, device);
    const at::Tensor sequences = starts.new_zeros(shape);
    const at::Tensor log_likelihoods = starts.new_zeros(starts.sizes(), at::kFloat);
    sequences.select(2, 0).copy_(starts);
    roll(Batch(requests, device),
         first.uniform_draws.empty()
             ? at::Tensor()
             : joined<float>(requests, &RolloutRequest::uniform_draws, shape, device),
         sequences, log_likelihoods);

    const std::array here{sequences.cpu(), log_likelihoods.cpu()};
    const auto* nodes = here[0].const_data_ptr<std::int16_t>();
    const auto* logarithms = here[1].const_data_ptr<float>();
    for (Rollouts& rollouts : built) {
        for (std::size_t start = 0; start < first.starts.size(); ++start, nodes += steps) {
            rollouts.log_likelihoods[start] = *logarithms++;
            if (std::isnan(rollouts.log_likelihoods[start])) {
                refuse_overflow();
            }
            const std::int16_t* end = nodes + steps;
            while (first.task.problem.capacitated && end[-1] == 0) {
                --end;
            }
            rollouts.sequences[start].assign(nodes, end);
        }
    }
}

bool has_gpu() { return at::hasCUDA(); }

Backend backend(const Model& model, Device device) {
    return backend(std::make_shared<const Reference>(model, find_device(device)));
}

Backend backend(std::shared_ptr<const Reference> network) {
    return [network = std::move(network)] { return std::make_unique<TorchEngine>(network); };
}

}  // namespace cnh::torch
