// The time of one decision that covers a single trial: choosing an action, drawing the threshold,
// and learning from the result. A search of 100,000 such decisions includes the network's 400 runs.
#include <benchmark/benchmark.h>

#include "apprentice/transfer/policy.hpp"

namespace apprentice::transfer {
namespace {

constexpr int decisions_in_a_search = 100'000;

// The argument is the number of heuristics, each of which has an intensity or a depth.
void decide_for_any_domain(benchmark::State& state) {
    constexpr std::array<jm_heuristic, 3> kinds{{{JM_MUTATION, JM_USES_INTENSITY},
                                                 {JM_RUIN_RECREATE, JM_USES_INTENSITY},
                                                 {JM_LOCAL_SEARCH, JM_USES_DEPTH}}};
    std::vector<jm_heuristic> heuristics(state.range(0));
    for (std::size_t number = 0; number < heuristics.size(); ++number) {
        heuristics[number] = kinds[number % kinds.size()];
    }
    const jm_brief brief{sizeof(jm_brief),  1,  static_cast<std::uint32_t>(heuristics.size()),
                         heuristics.data(), {}, {}};
    Weights weights = untrained_weights();  // Zeros take as long as other weights.
    weights.readout.mixing_weights.fill(1);
    jm::Random random(1);
    while (state.KeepRunningBatch(decisions_in_a_search)) {
        Policy policy(weights, jm::Brief(brief), 1);
        double cost = 1e6;
        policy.begin(cost, 0);
        for (int decision = 0; decision < decisions_in_a_search; ++decision) {
            const double progress = 1.0 * decision / decisions_in_a_search;
            const Action action = policy.choose(progress);
            const double candidate = cost + random.uniform(-1, 3);
            const bool accepted = candidate <= policy.threshold(cost, policy.temperature());
            TrialStatistics statistics{.time = 1.0F / decisions_in_a_search};
            policy.extractor().observe(cost, candidate, accepted, statistics);
            cost = accepted ? candidate : cost;
            policy.learn(action, statistics, cost, progress);
        }
        benchmark::DoNotOptimize(cost);
    }
}

BENCHMARK(decide_for_any_domain)->Arg(8)->Arg(15)->Arg(32);

}  // namespace
}  // namespace apprentice::transfer
