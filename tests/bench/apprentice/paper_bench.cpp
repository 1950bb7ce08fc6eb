// The time of one decision: selection, acceptance and the update of the history.
#include <benchmark/benchmark.h>

#include "apprentice/paper/policy.hpp"

namespace apprentice::paper {
namespace {

// Of the paper's size, with a network for every acceptance.
Model random_model(jm::Random& random) {
    const auto network = [&](std::size_t outputs) {
        return neural::Perceptron{neural::random_layer(16, 24, 1, random),
                                  neural::random_layer(24, outputs, 1, random)};
    };
    Model model{{}, {0, 1, 2, 3, 4, 7, 8, 9}, network(8), {}};
    model.card.input_ranges.assign(16, {"", -1, 1});
    model.acceptance.resize(model.choices.size());
    for (Acceptance& acceptance : model.acceptance) {
        acceptance.network = network(acceptance_classes);
    }
    return model;
}

// Every candidate has a gain between the bounds. It is kept whatever the verdict, so that no result
// is reused.
void decide(benchmark::State& state, double least_gain, double most_gain) {
    jm::Random random(1);
    const Model model = random_model(random);
    Policy policy(model, 1);
    for ([[maybe_unused]] auto _ : state) {
        const std::size_t choice = policy.select();
        const double gain = random.uniform(least_gain, most_gain);
        benchmark::DoNotOptimize(policy.accepts(choice, gain));
        policy.accepted(gain, std::abs(gain));
    }
}

BENCHMARK_CAPTURE(decide, both_networks, -1.0, -0.1);
BENCHMARK_CAPTURE(decide, selection_alone, 0.1, 1.0);

}  // namespace
}  // namespace apprentice::paper
