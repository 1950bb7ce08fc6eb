#include "library/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/output_files.hpp"
#include "workers/processes.hpp"

namespace journeyman {

ExperimentResult experiment(const Registry& registry, const InputFile& plan,
                            ExperimentOptions options, const Control<TimeEstimate::State>& control,
                            WorkerPool* cluster) {
    if (options.jobs == 0) {
        throw BadInput("an experiment needs at least one job");
    }
    check_database_output(options.database, {plan.name});
    PlanFile planned = read_plan(plan, options.overrides);
    const bool compared = std::ranges::any_of(planned.stages, [&](const PlannedStage& stage) {
        return stage.compared && (options.stage.empty() || options.stage == stage.name);
    });

    Processes local(options.worker_program.empty()
                        ? std::vector{registry.installed("bin/journeyman")}
                        : options.worker_program,
                    options.jobs);
    WorkerPool& searchers = cluster != nullptr ? *cluster : local;
    searchers.cancellation = local.cancellation = control.cancellation;
    const bool dry_run = options.dry_run;
    Experiment coordinator(std::move(planned), std::move(options), control.warn, searchers, local);
    const auto state = [&] { return coordinator.time_estimate().state(); };
    bool interrupted = false;
    try {
        const std::jthread reporter = control.report_progress(state);
        coordinator.check_plan();
        dry_run ? coordinator.probe() : coordinator.carry_out();
    } catch (const Interrupted&) {
        interrupted = true;
    } catch (const BadInput& bad) {
        if (state().done == 0) {
            throw;
        }
        throw BadInput(
            fmt::format("{}\nOnce that is mended, run the plan again: the finished runs are kept.",
                        bad.what()));
    }
    return {coordinator.plan_name(),
            coordinator.outcomes(),
            state(),
            coordinator.jobs(),
            compared,
            interrupted};
}

}  // namespace journeyman
