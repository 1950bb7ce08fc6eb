#include "scheduling/stored_plan.hpp"

#include <algorithm>

#include "store/merge.hpp"
#include "store/plan_names.hpp"
#include "store/run_queries.hpp"
#include "store/schema.hpp"
#include "store/stages.hpp"

namespace journeyman {
namespace {

template <class Item>
std::optional<std::string> list_or_null(const std::vector<Item>& list) {
    return list.empty() ? std::nullopt : std::optional(to_text(list));
}

void forget_stages(Database& database, const PlanFile& plan, const std::string& replaced) {
    std::vector<std::string> names;
    for (Statement row = select_stage_names(database, plan.name); row.next();) {
        names.push_back(row.text(0));
    }
    for (const std::string& name : names) {
        if (name == replaced || std::ranges::count(plan.stages, name, &PlannedStage::name) == 0) {
            forget_stage(database, plan.name, name);
        }
    }
}

void insert_problems(Database& database, std::int64_t stage, const Grid& grid) {
    Statement insert = prepare_insert_stage_problem(database);
    std::size_t number = 0;
    for (const Grid::Problem& problem : grid.problems) {
        const BestKnownValues& best_values = *problem.planned->best_values;
        insert
            .bind(stage, number++, problem.name, problem.planned->family, problem.problem_hash,
                  problem.best_known, list_or_null(best_values.known_front),
                  list_or_null(best_values.reference), list_or_null(best_values.scale))
            .run();
    }
}

void insert_runs(Database& database, std::int64_t stage, const Grid& grid) {
    Statement insert = prepare_insert_stage_run(database);
    Statement tag = prepare_tag_by_identity(database);
    for (const Grid::Cell& cell : grid.cells) {
        const PlannedOptions options = grid.job(cell).options;
        for (const std::uint64_t seed : seeds_of(options)) {
            const std::string identity = cell.estimate.configuration.identity(seed);
            insert.bind(stage, cell.problem, grid.column(cell), seed, identity).run();
            for (const std::string& name : options.tags) {
                tag.bind(name, identity).run();
            }
        }
    }
}

}  // namespace

void store_failure(Database& database, const RunConfiguration& configuration, const RunJob& job,
                   const std::string& cause) {
    Database store = store_in_memory();
    const std::int64_t id = insert_run(store, configuration, job.seed);
    set_failed(store, id, cause);
    set_planned(store, id, job.name);
    for (const std::string& tag : job.run.options.tags) {
        add_tag(store, id, tag);
    }
    merge_run(database, store, id);
}

std::int64_t store_stage(Database& database, const PlanFile& plan, const Grid& grid,
                         const std::map<std::string, std::string>& models,
                         const std::string& command) {
    const PlannedStage& stage = *grid.stage;
    Transaction transaction(database);
    const std::int64_t superseded = count_superseded(database);
    forget_stages(database, plan, stage.name);
    const std::int64_t id =
        insert_stage(database, plan.name, stage.name, &stage - plan.stages.data(), stage.title,
                     stage.compared, plan.source, command);
    keep_plan_file(database, plan.name, plan.path);
    insert_problems(database, id, grid);
    std::map<std::int64_t, std::string> names;
    for (const Grid::Cell& cell : grid.cells) {
        names[grid.column(cell)] = stage.solvers[cell.solver].name;
    }
    if (!stage.control.empty()) {
        names[control_position] = stage.control;
    }
    for (const auto& [position, name] : names) {
        insert_stage_solver(database, id, position, name);
    }
    insert_runs(database, id, grid);
    for (const auto& [name, hash] : models) {
        insert_stage_model(database, id, name, hash);
    }
    const std::int64_t dropped = count_superseded(database) - superseded;
    transaction.commit();
    return std::max<std::int64_t>(dropped, 0);
}

void store_training(Database& database, const std::string& identity, const Message& answer) {
    Database store = Database::in_memory(answer.body);
    insert_training(store, identity, answer.head["model_hash"].get<std::string>(),
                    answer.head["seconds"].get<double>());
    merge_sources(database, store);
}

}  // namespace journeyman
