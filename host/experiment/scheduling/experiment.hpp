#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "scheduling/grid.hpp"
#include "scheduling/time_estimate.hpp"
#include "scheduling/training_task.hpp"

namespace journeyman {

struct Shard {
    std::size_t index = 0;  // From 0.
    std::size_t count = 1;
};

struct ExperimentOptions {
    std::string database;
    std::string stage{};  // Empty for all.
    std::optional<Shard> shard{};
    std::string command{};  // As it was typed.
    PlanOverrides overrides{};
    std::size_t jobs = 1;  // Runs at a time on this machine.
    bool dry_run = false;  // Checks the plan and estimates its time, and stores nothing.
    // With any first arguments. Empty for the installation's `journeyman`.
    std::vector<std::string> worker_program{};
};

struct StageOutcome {
    std::string name;
    std::size_t runs = 0;
    std::size_t kept = 0;  // Finished before, or by an earlier stage.
    std::size_t finished = 0;
    std::size_t failed = 0;
    std::size_t models = 0;
    std::size_t models_kept = 0;
    std::size_t trained = 0;
    std::string too_few_runs{};  // If they are: what would do.
};

// Coordinates one plan. It alone writes to the database, and runs no plugin's code itself.
class Experiment {
public:
    // Runs go to `searchers`. Trainings go to `trainers`, who read the database.
    Experiment(PlanFile plan, ExperimentOptions options, Warn warn, WorkerPool& searchers,
               WorkerPool& trainers);

    // Checks the whole plan and counts what is left of it, and writes nothing.
    void check_plan();
    // Times a sample of the runs whose budget is in steps, which improves the time estimate.
    void probe();
    // After `check_plan`. It keeps what has finished if it throws, as it does for Interrupted.
    void carry_out();

    const std::vector<StageOutcome>& outcomes() const { return outcomes_; }
    // Any thread may ask it.
    const TimeEstimate& time_estimate() const { return time_estimate_; }
    // The fewest runs at a time of any stage.
    std::size_t jobs() const { return jobs_; }
    // As the database knows it.
    const std::string& plan_name() const { return plan_.name; }

private:
    struct Task {
        const Grid::Cell* cell = nullptr;
        std::uint64_t seed = 1;
    };

    void select_stages();
    void check_models_of(const PlannedStage& skipped);
    const Grid& grid_of(std::size_t stage);
    // The runs that are left. Those that are not go into `outcome`.
    std::vector<Task> tasks_of(const Grid& grid, std::unordered_set<std::string>& claimed,
                               StageOutcome& outcome);
    std::size_t count_jobs(const Grid& grid);
    TrainingContext training_context();
    std::map<std::string, std::string> train(const PlannedStage& stage, StageOutcome& outcome);
    void run(const Grid& grid, StageOutcome& outcome);

    PlanFile plan_;
    ExperimentOptions options_;
    Warn warn_;  // Says each thing once.
    WorkerPool& searchers_;
    WorkerPool& trainers_;
    Database database_;
    Database sources_;  // What the checks have read, until the database may be written.
    std::vector<std::size_t> selected_;
    std::map<std::size_t, Grid> grids_;
    std::set<std::string> awaited_models_;
    std::set<std::string> warned_;
    std::unordered_set<std::string> attempted_;
    std::vector<StageOutcome> outcomes_;
    std::size_t jobs_;
    TimeEstimate time_estimate_;
};

}  // namespace journeyman
