// The interface of the back ends: autoregressive decoding of solutions.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "cnh/task.hpp"

namespace cnh {

// Asks for one rollout from each of several first customers, as in POMO (Kwon et al. 2020).
struct RolloutRequest {
    // Replaces greedy decoding by sampling.
    void enable_sampling(jm::Random& random);

    Task task;
    Vector preference{};
    std::vector<std::size_t> starts;
    // For each rollout, most_steps() numbers in [0, 1); empty for greedy decoding. A step takes the
    // first candidate whose cumulative probability exceeds its number, so all back ends sample
    // alike. Candidates go by distance under local attention, and otherwise by number.
    std::vector<float> uniform_draws;
};

// One of each for each start.
struct Rollouts {
    std::vector<Sequence> sequences;
    std::vector<float> log_likelihoods;  // Zero under greedy decoding.
};

// One thread's use of a model.
class RolloutEngine {
public:
    virtual ~RolloutEngine() = default;

    // The preferred number of requests of that size in a batch.
    virtual std::size_t batch_size(std::size_t nodes) const = 0;
    // The result lives until the next call. Throws jm::BadInput if the network's numbers overflow.
    std::span<const Rollouts> build(std::span<const RolloutRequest> requests);

private:
    // The requests have equally many nodes, starts and uniform draws.
    virtual void build_batch(std::span<const RolloutRequest> requests,
                             std::span<Rollouts> built) = 0;

    std::vector<Rollouts> built_;
};

// Makes engines that share one copy of the weights. Any thread may call it.
using Backend = std::function<std::unique_ptr<RolloutEngine>()>;
using MakeBackend = std::function<Backend(const Model& model)>;

// Where LibTorch computes. The choices stand in the order of the enumerators.
enum class Device : std::uint8_t { automatic, cpu, cuda };
inline constexpr const char* device_choices = "auto|cpu|cuda";

[[noreturn]] void refuse_overflow();

// `count` different customers in random order, or all if there are no more.
std::vector<std::size_t> draw_starts(const Task& task, std::size_t count, jm::Random& random);

}  // namespace cnh
