// The host's cost per step: a call from one slot into another, its verdict, and a swap.
#include <benchmark/benchmark.h>

#include "journeyman/solver.hpp"
#include "search/run.hpp"

namespace {

benchmark::State* current = nullptr;

struct Stepper {
    static jm::SolverAbout about() { return {{"stepper", "", {}}}; }
    explicit Stepper(const jm::SolverRequest& /*request*/) {}

    void run(jm::Search& search) const {
        search.construct(0);
        std::uint32_t turn = 0;
        for ([[maybe_unused]] const auto iteration : *current) {
            search.apply({++turn % 4, 0, 1});
            search.judge(true);
            search.swap(0, 1);
        }
    }
};

void step(benchmark::State& state, journeyman::ClockKind clock, std::uint64_t steps) {
    journeyman::Registry registry;
    registry.add(journeyman_plugin());
    registry.add(jm::expert_plugin<Stepper>());
    journeyman::RunOptions request;
    request.files = {{"empty", ""}};
    request.solver = "stepper";
    request.budget = steps != 0 ? journeyman::BudgetOption::steps(steps)
                                : journeyman::BudgetOption::seconds(1e6);
    request.clock = clock;
    const journeyman::PreparedRun prepared(registry, request);
    current = &state;
    journeyman::Run(prepared).execute();
}

BENCHMARK_CAPTURE(step, wall_time, journeyman::ClockKind::wall, 0);
BENCHMARK_CAPTURE(step, cpu_time, journeyman::ClockKind::cpu, 0);
BENCHMARK_CAPTURE(step, counted, journeyman::ClockKind::wall, std::uint64_t{1} << 60);

}  // namespace
