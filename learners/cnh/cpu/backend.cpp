#include "cnh/cpu/backend.hpp"

#include <algorithm>

#include "cnh/cpu/network.hpp"

namespace cnh::cpu {
namespace {

// Overwrites the scores.
std::size_t draw_node(float* scores, const PartialSolution& partial, std::size_t stride,
                      float uniform_draw) {
    clip(scores, stride);
    double left = double{uniform_draw} * exponentiate(scores, partial.mask(), stride);
    for (const std::int32_t node : partial.open()) {
        left -= scores[node];
        if (left < 0) {
            return node;
        }
    }
    return partial.open().back();
}

// Takes one request at a time, and decodes its rollouts in lockstep.
class CpuEngine : public RolloutEngine {
public:
    explicit CpuEngine(std::unique_ptr<Network> network) : network_(std::move(network)) {}

    std::size_t batch_size(std::size_t /*nodes*/) const override { return 1; }

private:
    void build_batch(std::span<const RolloutRequest> requests, std::span<Rollouts> built) override {
        const auto& [task, preference, starts, uniform_draws] = requests.front();
        const std::size_t stride = padded(task.nodes);
        partials_.resize(starts.size());
        scores_.assign(starts.size() * stride, 0);
        active_.clear();
        for (std::size_t index = 0; index < starts.size(); ++index) {
            partials_[index].begin(task, starts[index]);
            active_.push_back(&partials_[index]);
        }

        network_->encode(task, preference);
        for (std::size_t step = 1;
             std::erase_if(active_, std::mem_fn(&PartialSolution::done)), !active_.empty();
             ++step) {
            network_->score(active_, scores_.data());
            for (std::size_t row = 0; row < active_.size(); ++row) {
                const std::size_t index = active_[row] - partials_.data();
                PartialSolution& partial = partials_[index];
                float* scores = &scores_[row * stride];
                const std::size_t next =
                    uniform_draws.empty()
                        ? best_open(scores, partial.mask(), stride)
                        : draw_node(scores, partial, stride,
                                    uniform_draws[index * task.most_steps() + step]);
                if (next >= task.nodes || partial.mask()[next] != 0) {
                    refuse_overflow();
                }
                partial.go(next);
            }
        }
        std::ranges::transform(partials_, built.front().begin(), &PartialSolution::sequence);
    }

    std::unique_ptr<Network> network_;
    std::vector<PartialSolution> partials_;
    std::vector<const PartialSolution*> active_;
    std::vector<float> scores_;
};

}  // namespace

Backend backend(const Model& model, bool bfloat16) {
    return [layers = std::make_shared<const Layers>(model, bfloat16)] {
        return std::make_unique<CpuEngine>(make_network(layers));
    };
}

}  // namespace cnh::cpu
