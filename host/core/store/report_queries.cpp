#include "store/report_queries.hpp"

#include <fmt/format.h>

namespace journeyman {

Statement prepare_convergence(Database& database, bool by_steps, bool of_fronts) {
    return database.prepare(
        fmt::format("SELECT {}, {} WHERE run = ? ORDER BY number", by_steps ? "step" : "seconds",
                    of_fronts ? "points FROM snapshots" : "objective FROM curve"));
}

bool has_no_time_budget(Database& database, std::int64_t run) {
    return database.integer(
               "SELECT budget_steps IS NOT NULL OR origin = 'import' FROM runs WHERE id = ?",
               run) != 0;
}

bool was_searched_here(Database& database, std::int64_t run) {
    return database.integer("SELECT origin != 'import' FROM runs WHERE id = ?", run) != 0;
}

Statement select_nth_solution(Database& database, std::int64_t run, std::size_t position) {
    return database.query(
        "SELECT format, content, objectives FROM solutions WHERE run = ? AND content IS NOT NULL "
        "AND number = (SELECT number FROM solutions WHERE run = ?1 ORDER BY 1 LIMIT 1 OFFSET ?)",
        run, position);
}

Statement prepare_heuristic_counts(Database& database) {
    return database.prepare(
        "SELECT name, kind, calls, new_bests FROM heuristics WHERE run = ? ORDER BY heuristic");
}

Statement prepare_activity(Database& database) {
    return database.prepare("SELECT progress, calls FROM activity WHERE run = ? ORDER BY number");
}

void clear_shown_runs(Database& database) {
    database.execute(
        "CREATE TEMP TABLE IF NOT EXISTS shown (id INTEGER, instance_at, solver_at, solved);"
        "DELETE FROM shown");
}

Statement prepare_show_run(Database& database) {
    return database.prepare("INSERT INTO shown VALUES (?, ?, ?, ?)");
}

Statement select_stage_source(Database& database, std::optional<std::int64_t> stage) {
    return database.query("SELECT source, command FROM stages WHERE id = ?", stage);
}

Statement select_model(Database& database, const std::string& hash) {
    return database.query("SELECT learner, file, metadata FROM models WHERE hash = ?", hash);
}

Statement select_shown_solvers(Database& database, std::size_t most_rows) {
    return database.query(R"sql(
SELECT solver_at, origin, solver AS plugin, solver_hash, solver_settings, decomposer,
       decomposer_settings, model, model_hash, start_hash IS NOT NULL AS started, grants, threads,
       clock, stall, archive_cap, min(target) AS target,
       min(budget_seconds) AS least_seconds, max(budget_seconds) AS most_seconds,
       min(budget_steps) AS least_steps, max(budget_steps) AS most_steps,
       min(seed) AS first_seed, max(seed) AS last_seed, count(DISTINCT seed) AS seeds
FROM shown JOIN runs USING (id)
GROUP BY solver_at, solver_hash, solver_settings, decomposer_settings, model_hash, grants, threads,
         clock, stall, archive_cap LIMIT ?)sql",
                          most_rows);
}

Statement select_shown_instances(Database& database, std::size_t most_rows) {
    return database.query(R"sql(
SELECT instance_at, files, instance_hash, dimension, domain, domain_hash, domain_settings,
       max(budget_seconds) AS most_seconds, max(budget_steps) AS most_steps
FROM shown JOIN runs USING (id) GROUP BY instance_at, domain_hash, domain_settings LIMIT ?)sql",
                          most_rows);
}

Statement select_shown_machines(Database& database, std::size_t most_rows) {
    return database.query(R"sql(
SELECT machine, version, origin, count(*) AS runs, min(started) AS first, max(started) AS last,
       total(seconds) AS seconds
FROM shown JOIN runs USING (id) GROUP BY machine, version, origin LIMIT ?)sql",
                          most_rows);
}

Statement select_shown_failures(Database& database, std::size_t most_rows) {
    return database.query(R"sql(
SELECT solver_at, instance_at, status, substr(error, 1, 500) AS error, count(*) AS runs,
       min(id) AS run, min(violation) AS violation
FROM shown JOIN runs USING (id) WHERE NOT solved
GROUP BY solver_at, instance_at, status, 4 ORDER BY status, runs DESC LIMIT ?)sql",
                          most_rows);
}

Statement select_shown_models(Database& database, std::optional<std::int64_t> stage,
                              std::size_t most_rows) {
    return database.query(R"sql(
SELECT hash, coalesce((SELECT min(name) FROM stage_models WHERE model_hash = hash), file) AS name
FROM models
WHERE hash IN (SELECT model_hash FROM shown JOIN runs USING (id)
               UNION SELECT model_hash FROM stage_models WHERE stage = ?)
ORDER BY name LIMIT ?)sql",
                          stage, most_rows);
}

}  // namespace journeyman
