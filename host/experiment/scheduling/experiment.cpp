#include "scheduling/experiment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "common/hash.hpp"
#include "common/text.hpp"
#include "scheduling/stored_plan.hpp"
#include "store/merge.hpp"
#include "store/plan_names.hpp"
#include "store/schema.hpp"

namespace journeyman {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_failures_shown = 10;
constexpr std::size_t max_probes = 40;
constexpr double probe_seconds = 0.05;

Database open_for_reading(const std::string& path) {
    return fs::exists(path) ? open_store(path) : temporary_store();
}

// A solver of the stage that uses the training's model, or null.
const PlannedSolver* user_of(const PlannedTraining& training, const PlannedStage& stage) {
    for (const PlannedSolver& solver : stage.solvers) {
        for (const PlannedInstance& instance : stage.instances) {
            if (solver.model_for(instance) == training.options.out) {
                return &solver;
            }
        }
    }
    return nullptr;
}

// Runs on the wall clock get less done if they share cores, with any of the stage's runs. Returns
// the cores that each run is to have to itself, which are none without such runs.
std::size_t cores_per_run(const Grid& grid) {
    std::size_t most = 0;
    bool on_wall_clock = false;
    for (const Grid::Cell& cell : grid.cells) {
        const PlannedOptions options = grid.job(cell).options;
        most = std::max<std::size_t>(most, options.threads.value_or(1));
        on_wall_clock |= cell.estimate.steps == 0 && options.clock != ClockKind::cpu;
    }
    return on_wall_clock ? most : 0;
}

}  // namespace

Experiment::Experiment(PlanFile plan, ExperimentOptions options, Warn warn, WorkerPool& searchers,
                       WorkerPool& trainers)
    : plan_(std::move(plan)),
      options_(std::move(options)),
      searchers_(searchers),
      trainers_(trainers),
      database_(open_for_reading(options_.database)),
      sources_(temporary_store()),
      jobs_(searchers.size()) {
    warn_ = [this, warn = std::move(warn)](const std::string& warning) {
        if (warn && warned_.insert(warning).second) {
            warn(warning);
        }
    };
    select_stages();
}

void Experiment::select_stages() {
    std::vector<std::string> names;
    for (const PlannedStage& stage : plan_.stages) {
        if (options_.stage.empty() || options_.stage == stage.name) {
            selected_.push_back(names.size());
            if (options_.shard && !stage.trainings.empty()) {
                throw BadInput(fmt::format(
                    "{}: a shard cannot train. Run the stages one by one with --stage, and '{}' "
                    "without --shard, on the merged database",
                    stage.trainings.front().place, stage.name));
            }
        }
        names.push_back(stage.name);
    }
    if (selected_.empty()) {
        throw BadInput(plan_.path + ": " +
                       (names.front().empty() ? "the plan has no stages"
                                              : unknown_name("stage", options_.stage, names)));
    }
}

void Experiment::check_models_of(const PlannedStage& skipped) {
    for (const PlannedTraining& training : skipped.trainings) {
        const PlannedSolver* solver = user_of(training, plan_.stages[selected_.front()]);
        if (solver == nullptr) {
            continue;
        }
        if (!fs::exists(training.options.out)) {
            throw BadInput(
                fmt::format("{}: the model of '{}' is not trained yet; run the stage '{}' first",
                            solver->place, solver->name, skipped.name));
        }
        // A shard's database has neither all the recorded runs nor the trainings.
        if (options_.shard ||
            !plan_training(training, false, training_context()).model_hash.empty()) {
            continue;
        }
        if (!options_.overrides.budget && !options_.overrides.seeds &&
            was_ever_trained(database_, hash_of(read_file(training.options.out).content))) {
            throw BadInput(fmt::format(
                "{}: the model of '{}' is out of date, since its training or the runs that it "
                "learns from have changed; run the stage '{}' first, or leave out --stage",
                solver->place, solver->name, skipped.name));
        }
        warn_(fmt::format(
            "{} is used as it is, though it was trained elsewhere or on other terms; the "
            "stage '{}' would train it anew",
            training.options.out, skipped.name));
    }
}

// It is checked again once a model that it awaited has come.
const Grid& Experiment::grid_of(std::size_t stage) {
    const auto outdated = [&](const Grid::Cell& cell) {
        return cell.awaits_model && !awaited_models_.contains(grids_[stage].job(cell).solver.model);
    };
    if (!grids_.contains(stage) || std::ranges::any_of(grids_[stage].cells, outdated)) {
        const std::string activity = "checking " + plan_.stages[stage].name;
        grids_[stage] = check_stage(plan_.stages[stage],
                                    {searchers_, plan_.folder, awaited_models_, sources_, warn_,
                                     [&](double share) { time_estimate_.show(activity, share); }});
    }
    return grids_[stage];
}

std::vector<Experiment::Task> Experiment::tasks_of(const Grid& grid,
                                                   std::unordered_set<std::string>& claimed,
                                                   StageOutcome& outcome) {
    const Shard shard = options_.shard.value_or(Shard{});
    outcome.runs = outcome.kept = 0;
    std::vector<std::pair<std::size_t, Task>> tasks;
    for (const Grid::Cell& cell : grid.cells) {
        const PlannedOptions options = grid.job(cell).options;
        const std::vector<std::uint64_t>& seeds = seeds_of(options);
        for (std::size_t turn = 0; turn < seeds.size(); ++turn) {
            // Solvers that are added at the end leave each shard the runs that it had.
            if ((cell.problem * seeds.size() + turn + cell.solver) % shard.count != shard.index) {
                continue;
            }
            ++outcome.runs;
            const std::string identity = cell.estimate.configuration.identity(seeds[turn]);
            if (finished_run(database_, identity) == 0 && claimed.insert(identity).second) {
                tasks.emplace_back(turn, Task{&cell, seeds[turn]});
            } else {
                ++outcome.kept;
            }
        }
    }
    // The longest go first, so that no worker ends alone. Solvers take turns, so that they meet
    // the same load on the machine.
    std::ranges::stable_sort(tasks, {}, [](const std::pair<std::size_t, Task>& task) {
        const Grid::Cell& cell = *task.second.cell;
        return std::tuple(-cell.estimate.steps, -cell.estimate.seconds, cell.problem, task.first);
    });
    std::vector<Task> ordered(tasks.size());
    std::ranges::transform(tasks, ordered.begin(), &std::pair<std::size_t, Task>::second);
    return ordered;
}

std::size_t Experiment::count_jobs(const Grid& grid) {
    const std::size_t cores = cores_per_run(grid);
    const std::size_t jobs = workers_for(searchers_, cores).size();
    if (jobs == 0) {
        throw BadInput(fmt::format(
            "{}: runs of {} threads on the wall clock would share cores, since no job may use that "
            "many. Lower `threads`, set clock = \"cpu\", or allow more cores; under Open MPI, with "
            "mpirun --bind-to none",
            plan_.path, cores));
    }
    if (jobs < searchers_.size()) {
        warn_(fmt::format(
            "only {} of the {} jobs make runs on the wall clock, so that those share no cores; "
            "clock = \"cpu\" uses all",
            jobs, searchers_.size()));
    }
    return jobs;
}

TrainingContext Experiment::training_context() {
    return {trainers_,
            plan_.folder,
            awaited_models_,
            database_,
            options_.database,
            warn_,
            [this](std::size_t stage) -> const Grid& { return grid_of(stage); }};
}

void Experiment::check_plan() {
    for (std::size_t stage = 0; stage < selected_.front(); ++stage) {
        check_models_of(plan_.stages[stage]);
    }
    std::unordered_set<std::string> claimed;
    for (const std::size_t stage : selected_) {
        StageOutcome& outcome = outcomes_.emplace_back(StageOutcome{plan_.stages[stage].name});
        for (const PlannedTraining& training : plan_.stages[stage].trainings) {
            ++outcome.models;
            if (plan_training(training, !options_.stage.empty(), training_context())
                    .model_hash.empty()) {
                awaited_models_.insert(training.options.out);
            } else {
                ++outcome.models_kept;
            }
        }
        for (const Task& task : tasks_of(grid_of(stage), claimed, outcome)) {
            time_estimate_.expect(stage, task.cell->estimate);
        }
        outcome.too_few_runs = grid_of(stage).too_few_runs();
        if (outcome.kept < outcome.runs) {
            jobs_ = std::min(jobs_, count_jobs(grid_of(stage)));
        }
    }
    time_estimate_.set_workers(jobs_);
}

void Experiment::probe() {
    std::vector<RunJob> candidates;
    std::vector<double> steps;
    for (const std::size_t stage : selected_) {
        for (const Grid::Cell& cell : grids_[stage].cells) {
            if (cell.estimate.steps != 0 && !cell.awaits_model) {
                RunJob& job = candidates.emplace_back(RunJob{grids_[stage].job(cell), 1, "", ""});
                job.run.options.budget = BudgetOption::seconds(probe_seconds);
                job.run.options.stall.reset();
                steps.push_back(cell.estimate.steps);
            }
        }
    }
    const std::size_t count = std::min(candidates.size(), max_probes);
    // A stride that is no multiple of a row's length meets every solver.
    const auto pick = [&](std::size_t job) { return job * 1'000'003 % candidates.size(); };
    distribute(
        searchers_, count,
        [&](std::size_t job) { return message_for(candidates[pick(job)], plan_.folder); },
        [&](std::size_t job, const Message& answer) {
            if (!failure_of(answer)) {
                const double made = std::max(answer.head["steps"].get<double>(), 1.0);
                const double planned = steps[pick(job)];
                time_estimate_.observe(planned,
                                       answer.head["seconds"].get<double>() * planned / made);
            }
        });
}

std::map<std::string, std::string> Experiment::train(const PlannedStage& stage,
                                                     StageOutcome& outcome) {
    std::map<std::string, std::string> models;
    std::vector<std::pair<const PlannedTraining*, TrainingTask>> due;
    for (const PlannedTraining& training : stage.trainings) {
        TrainingTask training_task = plan_training(training, true, training_context());
        models[training.name] = training_task.model_hash;
        awaited_models_.erase(training.options.out);
        if (training_task.model_hash.empty()) {
            spare_foreign_model(training, training_context());
            due.emplace_back(&training, std::move(training_task));
        }
    }
    outcome.models_kept = outcome.models - due.size();
    const bool timed = std::ranges::any_of(
        due, [](const auto& training) { return std::isfinite(training.first->options.seconds); });
    distribute(
        trainers_, due.size(),
        [&](std::size_t job) {
            time_estimate_.show("training " + due[job].first->name,
                                static_cast<double>(job) / static_cast<double>(due.size()));
            return message_for(due[job].second.job, plan_.folder);
        },
        [&](std::size_t job, const Message& answer) {
            const auto& [training, training_task] = due[job];
            expect_success(answer,
                           fmt::format("{}: training '{}'", training->place, training->name));
            for (const Json& warning : answer.head["warnings"]) {
                warn_(fmt::format("'{}': {}", training->name, warning.get<std::string>()));
            }
            store_training(database_, training_task.identity, answer);
            models[training->name] = answer.head["model_hash"];
            ++outcome.trained;
        },
        timed ? 1 : 0);
    return models;
}

void Experiment::run(const Grid& grid, StageOutcome& outcome) {
    const std::vector<Task> tasks = tasks_of(grid, attempted_, outcome);
    if (tasks.empty()) {
        return;
    }
    const std::size_t stage = grid.stage - plan_.stages.data();
    time_estimate_.set_workers(count_jobs(grid));
    time_estimate_.begin(stage, grid.stage->name);
    for (const Task& task : tasks) {
        time_estimate_.expect(stage, task.cell->estimate);
    }
    const auto job_of = [&](const Task& task) {
        return RunJob{grid.job(*task.cell), task.seed, grid.stage->solvers[task.cell->solver].name,
                      task.cell->estimate.configuration.hash};
    };
    distribute(
        searchers_, tasks.size(),
        [&](std::size_t job) { return message_for(job_of(tasks[job]), plan_.folder); },
        [&](std::size_t job, const Message& answer) {
            const Grid::Cell& cell = *tasks[job].cell;
            if (answer.head.contains("changed")) {
                throw BadInput(fmt::format(
                    "{}: the instance, the model or a plugin has changed since the check, or "
                    "differs between machines",
                    grid.describe(cell)));
            }
            const std::optional<std::string> cause = failure_of(answer);
            if (cause && answer.body.empty()) {
                store_failure(database_, cell.estimate.configuration, job_of(tasks[job]), *cause);
            } else {
                Database store = Database::view_of(answer.body);
                merge_run(database_, store, 1);
            }
            if (!cause) {
                ++outcome.finished;
            } else if (++outcome.failed <= max_failures_shown) {
                warn_(fmt::format("{}, seed {}, failed: {}", grid.describe(cell), tasks[job].seed,
                                  *cause));
            }
            time_estimate_.done(stage, cell.estimate, answer.head.value("seconds", 0.0), !cause);
        },
        cores_per_run(grid));
}

void Experiment::carry_out() {
    database_ = open_or_create_store(options_.database);
    for (std::size_t turn = 0; turn < selected_.size(); ++turn) {
        const auto models = train(plan_.stages[selected_[turn]], outcomes_[turn]);
        const Grid& grid = grid_of(selected_[turn]);
        merge_sources(database_, sources_);
        sources_ = temporary_store();
        if (turn == 0) {
            plan_.name = name_for_plan(database_, plan_.name, plan_.path, plan_.source);
        }
        if (const std::int64_t dropped =
                store_stage(database_, plan_, grid, models, options_.command);
            dropped > 0) {
            warn_(fmt::format(
                "finished runs have left the plan '{}' ({}); they stay in {}, and its earlier form "
                "brings them back. To compare both, give each plan a `name` of its own",
                plan_.name, grouped(dropped), options_.database));
        }
        run(grid, outcomes_[turn]);
    }
}

}  // namespace journeyman
