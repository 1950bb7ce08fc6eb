#include "cnh/cpu/backend.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "cnh/cpu/network.hpp"

namespace cnh::cpu {
namespace {

// Returns a candidate's index, and adds its log-probability. Overwrites the scores.
std::size_t draw_candidate(std::span<float> scores, float uniform_draw, float& log_likelihood) {
    double total = 0;
    for (float& score : scores) {
        score = std::exp(logit_clip * std::tanh(score));
        total += score;
    }
    std::size_t index = 0;
    for (double left = uniform_draw * total; index + 1 < scores.size(); ++index) {
        left -= scores[index];
        if (left < 0) {
            break;
        }
    }
    log_likelihood += static_cast<float>(std::log(scores[index] / total));
    return index;
}

// The first of the largest. It has no branches, which would mispredict.
std::size_t best_candidate(std::span<const float> scores) {
    std::uint64_t best = 0;
    for (std::size_t index = 0; index < scores.size(); ++index) {
        const auto bits = std::bit_cast<std::int32_t>(scores[index]);
        const std::uint32_t ordered = bits ^ ((bits >> 31) | INT32_MIN);
        best = std::max(best, std::uint64_t{ordered} << 32 | static_cast<std::uint32_t>(~index));
    }
    return ~static_cast<std::uint32_t>(best);
}

// Takes one rollout at a time, since its successive steps share candidates in the cache.
class CpuEngine : public RolloutEngine {
public:
    explicit CpuEngine(std::shared_ptr<const Layers> layers) : network_(std::move(layers)) {}

    std::size_t batch_size(std::size_t /*nodes*/) const override { return 1; }

private:
    void build_batch(std::span<const RolloutRequest> requests, std::span<Rollouts> built) override {
        const auto& [task, preference, starts, uniform_draws] = requests.front();
        auto& [sequences, log_likelihoods] = built.front();
        network_.encode(task, preference);
        for (std::size_t index = 0; index < starts.size(); ++index) {
            partial_.begin(task, starts[index]);
            for (std::size_t at = index * task.most_steps() + 1; !partial_.done(); ++at) {
                const auto [candidates, scores] = network_.score(partial_);
                if (scores.empty() || !std::isfinite(scores.front())) {
                    refuse_overflow();
                }
                partial_.go(
                    candidates[uniform_draws.empty() ? best_candidate(scores)
                                                     : draw_candidate(scores, uniform_draws[at],
                                                                      log_likelihoods[index])]);
            }
            sequences[index] = partial_.sequence();
        }
    }

    Network network_;
    PartialSolution partial_;
};

}  // namespace

Backend backend(const Model& model, bool bfloat16) {
    return [layers = std::make_shared<const Layers>(model, bfloat16)] {
        return std::make_unique<CpuEngine>(layers);
    };
}

}  // namespace cnh::cpu
