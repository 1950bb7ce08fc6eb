#include "store/comparison_queries.hpp"

namespace journeyman {

Statement select_stage_problems(Database& database, std::int64_t stage) {
    return database.query(
        "SELECT problem, name, family, problem_hash, best_known, known_front, reference, "
        "scale FROM stage_problems WHERE stage = ? ORDER BY problem",
        stage);
}

Statement select_stage_solvers(Database& database, std::int64_t stage) {
    return database.query("SELECT solver, name FROM stage_solvers WHERE stage = ? ORDER BY solver",
                          stage);
}

Statement select_stage_runs(Database& database, std::int64_t stage) {
    return database.query("SELECT problem, solver, identity FROM stage_runs WHERE stage = ?",
                          stage);
}

Statement prepare_objectives(Database& database) {
    return database.prepare("SELECT name, sense FROM objectives WHERE run = ? ORDER BY number");
}

Statement prepare_front(Database& database) {
    return database.prepare("SELECT objectives FROM solutions WHERE run = ? ORDER BY number");
}

Statement select_front(Database& database, std::int64_t run) {
    Statement rows = prepare_front(database);
    rows.bind(run);
    return rows;
}

Statement prepare_answers(Database& database) {
    return database.prepare(
        "SELECT weights, objectives FROM answers WHERE run = ? ORDER BY number");
}

Statement select_training_instances(Database& database) {
    // Another author's model may keep anything under that key.
    return database.prepare(
        "SELECT models.hash, lesson.value ->> 'hash' FROM models, "
        "json_each(iif(json_valid(metadata ->> 'instances'), "
        "  metadata ->> 'instances', '[]')) AS lesson "
        "WHERE lesson.type = 'object'");
}

Statement select_unverified_runs(Database& database) {
    return database.prepare("SELECT id FROM runs WHERE NOT verified");
}

Statement select_runs_out_of_memory(Database& database) {
    return database.prepare("SELECT id FROM runs WHERE error LIKE '%out of memory'");
}

Statement select_compared_runs(Database& database) {
    return database.prepare(R"sql(
SELECT id, status, origin, identity, coalesce(name, solver), instance, instance_hash, problem_hash,
       seed, seconds, steps, objective,
       json_object('solver', solver, 'domain', domain, 'grants', grants,
                   'model_file', model, 'model', model_hash, 'solver_settings', solver_settings,
                   'domain_settings', domain_settings, 'decomposer_settings', decomposer_settings,
                   'decomposer', decomposer, 'time', budget_seconds, 'steps', budget_steps,
                   'clock', clock, 'threads', threads, 'stall', stall, 'target', target,
                   'archive', archive_cap, 'start', iif(start_hash IS NULL, NULL, 'given'),
                   'build', substr(solver_hash, 1, 6), 'domain_build', substr(domain_hash, 1, 6))
FROM runs ORDER BY id)sql");
}

bool has_only_uncompared_stages(Database& database) {
    return database.integer("SELECT NOT max(compared) FROM stages") != 0;
}

}  // namespace journeyman
