#include "cnh/driver/checks.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "cnh/cuda/backend.hpp"
#include "cnh/torch/backend.hpp"
#include "cnh/torch/trainer.hpp"
#include "evolution/weights.hpp"

namespace cnh::driver {
namespace {

// The root mean square of the differences, against that of the true values.
class RelativeError {
public:
    void add(double truth, double found) {
        errors_ += (found - truth) * (found - truth);
        squares_ += truth * truth;
    }
    void add(const std::vector<float>& truths, const std::vector<float>& found) {
        for (std::size_t at = 0; at < truths.size(); ++at) {
            add(truths[at], found.at(at));
        }
    }
    // NaN if nothing was added, so that an empty check fails.
    double value() const { return std::sqrt(errors_ / squares_); }

private:
    double errors_ = 0;
    double squares_ = 0;
};

// Values count from `origin`, where that has them.
double difference(const neural::Tensors& truths, const neural::Tensors& found,
                  const neural::Tensors& origin) {
    RelativeError error;
    for (const auto& [name, truth] : truths) {
        const std::vector<float>& values = found.at(name).values;
        const std::vector<float> zero =
            origin.empty() ? std::vector<float>(values.size()) : origin.at(name).values;
        for (std::size_t at = 0; at < values.size(); ++at) {
            error.add(truth.values[at] - zero[at], values[at] - zero[at]);
        }
    }
    return error.value();
}

class Mismatches {
public:
    void add(std::span<const Rollouts> truths, std::span<const Rollouts> found) {
        for (std::size_t request = 0; request < truths.size(); ++request) {
            for (std::size_t start = 0; start < truths[request].sequences.size();
                 ++start, ++count_) {
                if (truths[request].sequences[start] != found[request].sequences[start]) {
                    ++different_;
                } else {
                    log_likelihoods.add(truths[request].log_likelihoods[start],
                                        found[request].log_likelihoods[start]);
                }
            }
        }
    }
    double value() const { return different_ / count_; }

    RelativeError log_likelihoods;  // Of the rollouts that agree.

private:
    double different_ = 0;
    double count_ = 0;
};

// `trace` has [S, T, N] scores by step, and `truths` a row for each decision made.
void add_trace(const Sample& sample, const float* trace, const std::vector<float>& truths,
               RelativeError& error) {
    const std::size_t nodes = sample.task.nodes;
    auto truth = truths.begin();
    for (const Sequence& sequence : sample.sequences) {
        for (std::size_t at = nodes; at < sequence.size() * nodes; ++at, ++truth) {
            if (!std::isnan(trace[at])) {
                error.add(*truth, trace[at]);
            }
        }
        trace += sample.task.most_steps() * nodes;
    }
}

// Two decode greedily, and two sample. A back end takes each pair as a batch.
std::vector<RolloutRequest> requests_on(const Problem& problem, std::size_t size,
                                        jm::Random& random) {
    constexpr std::size_t starts = 11;
    std::vector<RolloutRequest> requests;
    for (std::size_t index = 0; index < 4; ++index) {
        const Task task = random_task(problem, size, random);
        requests.push_back({task,
                            {random.uniform(), random.uniform(), random.uniform()},
                            draw_starts(task, starts, random),
                            {}});
        if (index >= 2) {
            requests.back().enable_sampling(random);
        }
    }
    return requests;
}

Sample sample_of(const RolloutRequest& request, const Rollouts& rollouts) {
    Sample sample{request.task, request.preference, rollouts.sequences, {}};
    while (sample.weights.size() < sample.sequences.size()) {
        sample.weights.push_back(1 - 0.25F * static_cast<float>(sample.weights.size() % 6));
    }
    return sample;
}

// Rounding may flip a near tie, which changes the rest of that rollout.
constexpr double differing_share = 0.05;

}  // namespace

std::vector<CheckResult> check_kernel(const Model& model, Device device,
                                      const std::vector<std::size_t>& sizes) {
    std::vector<float> trace;
    const std::unique_ptr<RolloutEngine> fused = cuda::backend(model, device, &trace)();
    const std::unique_ptr<RolloutEngine> reference = torch::backend(model, Device::cpu)();
    torch::Trainer trainer(model, {}, Device::cpu);
    torch::Trainer there(model, {}, device);
    there.use_kernel();
    RelativeError scores;
    RelativeError losses;
    Mismatches rollouts;
    jm::Random random(1);
    for (const std::size_t size : sizes) {
        const std::vector<RolloutRequest> requests =
            requests_on(model.config.problem, size, random);
        const std::span<const Rollouts> built = fused->build(requests);
        rollouts.add(reference->build(requests), built);
        const RolloutRequest& last = requests.back();
        const Sample sample = sample_of(last, built.back());
        add_trace(sample, &trace[trace.size() - last.uniform_draws.size() * last.task.nodes],
                  trainer.scores(sample), scores);
        std::array samples{sample_of(requests[2], built[2]), sample};
        samples[0].sequences.pop_back();
        samples[0].weights.pop_back();
        losses.add(trainer.accumulate_gradients(samples), there.accumulate_gradients(samples));
    }
    return {{"cuda: relative error of scores", scores.value(), 1e-3},
            {"cuda: share of rollouts that differ", rollouts.value(), differing_share},
            {"cuda: relative error of likelihoods", rollouts.log_likelihoods.value(), 1e-3},
            {"cuda: relative error of losses", losses.value(), 1e-3},
            {"cuda: relative error of gradients",
             difference(trainer.gradients(), there.gradients(), {}), 1e-2}};
}

std::vector<CheckResult> check_torch(const Model& model, Device device,
                                     const std::vector<std::size_t>& sizes) {
    const std::unique_ptr<RolloutEngine> engine = torch::backend(model, device)();
    const std::unique_ptr<RolloutEngine> reference = torch::backend(model, Device::cpu)();
    torch::Trainer here(model, {}, Device::cpu);
    torch::Trainer there(model, {}, device);
    RelativeError scores;
    Mismatches rollouts;
    jm::Random random(1);
    for (const std::size_t size : sizes) {
        const std::vector<RolloutRequest> requests =
            requests_on(model.config.problem, size, random);
        const std::span<const Rollouts> built = reference->build(requests);
        rollouts.add(built, engine->build(requests));
        const std::array samples{sample_of(requests[2], built[2]),
                                 sample_of(requests[3], built[3])};
        scores.add(here.scores(samples[0]), there.scores(samples[0]));
        here.accumulate_gradients({&samples[0], 1});
        here.accumulate_gradients({&samples[1], 1});
        there.accumulate_gradients(samples);
    }
    const double gradients = difference(here.gradients(), there.gradients(), {});
    here.update(Optimiser::muon, 0.01, 1);
    there.update(Optimiser::muon, 0.01, 1);
    // An update magnifies the rounding in gradients that are nearly zero.
    return {{"torch: relative error of scores", scores.value(), 1e-3},
            {"torch: share of rollouts that differ", rollouts.value(), differing_share},
            {"torch: relative error of gradients", gradients, 1e-2},
            {"torch: relative error of an update",
             difference(here.model().weights, there.model().weights, model.weights), 0.3}};
}

double time_front(const Backend& backend, const Problem& problem, std::size_t customers,
                  std::size_t preferences, std::size_t repeats) {
    jm::Random random(1);
    const Task task = random_task(problem, customers, random);
    std::vector<RolloutRequest> requests;
    for (const Vector& weights : evolution::lattice(problem.objectives, preferences)) {
        requests.push_back({task, weights, draw_starts(task, customers, random), {}});
    }
    const std::unique_ptr<RolloutEngine> engine = backend();
    // A GPU loads its kernels on first use.
    engine->build(
        std::span(requests).first(std::min(requests.size(), engine->batch_size(task.nodes))));

    std::vector<double> seconds(repeats);
    for (double& took : seconds) {
        const auto began = std::chrono::steady_clock::now();
        engine->build(requests);
        took = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    }
    std::ranges::sort(seconds);
    return seconds[repeats / 2];
}

}  // namespace cnh::driver
