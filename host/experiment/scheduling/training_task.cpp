#include "scheduling/training_task.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <unordered_set>

#include "common/hash.hpp"
#include "common/output_files.hpp"
#include "common/text.hpp"
#include "scheduling/stored_plan.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

struct RecordedRuns {
    std::vector<std::int64_t> runs;
    std::string identities;
    bool complete = true;
};

bool passes(const std::vector<std::string>& filter, const std::string& name) {
    return filter.empty() || contains(filter, name);
}

bool teaches(const Grid& grid, const Grid::Cell& cell, const PlannedTraining& training) {
    return grid.job(cell).options.record_cap.value_or(0) != 0 &&
           passes(training.solvers, grid.stage->solvers[cell.solver].entry) &&
           passes(training.families, grid.problems[cell.problem].planned->family);
}

RecordedRuns gather_recorded_runs(const PlannedTraining& training, bool now,
                                  const TrainingContext& training_context) {
    RecordedRuns recorded_runs;
    std::unordered_set<std::int64_t> seen;
    for (const std::size_t stage : training.stages) {
        const Grid& grid = training_context.grid_of(stage);
        for (const Grid::Cell& cell : grid.cells) {
            if (!teaches(grid, cell, training)) {
                continue;
            }
            const PlannedOptions options = grid.job(cell).options;
            for (const std::uint64_t seed : seeds_of(options)) {
                const std::string identity = cell.estimate.configuration.identity(seed);
                if (const std::int64_t id = finished_run(training_context.database, identity);
                    id != 0) {
                    if (seen.insert(id).second) {
                        recorded_runs.runs.push_back(id);
                        recorded_runs.identities += identity;
                    }
                } else if (!now) {
                    recorded_runs.complete = false;
                } else if (failed_run(training_context.database, identity)) {
                    training_context.warn(fmt::format("'{}' learns without the failed runs of {}",
                                                      training.name, grid.describe(cell)));
                } else {
                    throw BadInput(fmt::format(
                        "{}: {} lacks the run of {} with seed {}; run the stage '{}' first, and "
                        "merge all its shards",
                        training.place, training_context.database_path, grid.describe(cell), seed,
                        grid.stage->name));
                }
            }
        }
    }
    return recorded_runs;
}

// Has the learner check the options, and returns a hash of its inputs, except the recorded runs.
std::string check_training(const TrainJob& job, const std::string& place,
                           const TrainingContext& training_context) {
    std::string hash;
    distribute(
        training_context.trainers, 1,
        [&](std::size_t) { return message_for(job, training_context.folder); },
        [&](std::size_t, const Message& answer) {
            expect_success(answer, place);
            hash = answer.head["hash"];
        });
    return hash;
}

}  // namespace

TrainingTask plan_training(const PlannedTraining& training, bool now,
                           const TrainingContext& training_context) {
    TrainJob job{training.options,
                 training.patience,
                 fs::absolute(training_context.database_path),
                 {},
                 true};
    const bool awaits_start = training_context.awaited_models.contains(training.options.from);
    if (awaits_start) {
        job.options.from.clear();
    }
    const std::string options_hash = check_training(job, training.place, training_context);
    RecordedRuns recorded_runs = gather_recorded_runs(training, now, training_context);

    TrainingTask training_task{
        {training.options, training.patience, job.database, std::move(recorded_runs.runs), false},
        "",
        ""};
    if (recorded_runs.complete && !awaits_start) {
        training_task.identity = hash_of(options_hash + recorded_runs.identities);
        if (fs::is_regular_file(training.options.out)) {
            const std::string hash = hash_of(read_file(training.options.out).content);
            training_task.model_hash =
                is_trained(training_context.database, training_task.identity, hash) ? hash : "";
        }
    }
    return training_task;
}

void spare_foreign_model(const PlannedTraining& training, const TrainingContext& training_context) {
    const fs::path path = training.options.out;
    if (!fs::is_regular_file(path)) {
        return;
    }
    const std::string content = read_file(path).content;
    const std::string hash = hash_of(content);
    if (!was_ever_trained(training_context.database, hash)) {
        const fs::path copy = with_suffix(path.parent_path() / path.stem(),
                                          fmt::format("-{:.8}{}", hash, path.extension().string()));
        write_file(copy, content);
        training_context.warn(fmt::format("{} was not trained from {}, so a copy is kept as {}",
                                          path.string(), training_context.database_path,
                                          copy.filename().string()));
    }
}

}  // namespace journeyman
