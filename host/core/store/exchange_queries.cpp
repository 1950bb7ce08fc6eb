#include "store/exchange_queries.hpp"

#include <fmt/format.h>

#include <map>

#include "common/json.hpp"
#include "store/stages.hpp"

namespace journeyman {
namespace {

// ?1 is the folder of the fronts.
constexpr std::string_view chosen_runs = R"sql(
WITH chosen AS NOT MATERIALIZED (
    SELECT *, (SELECT count(*) FROM solutions WHERE run = id) AS points,
        CASE WHEN EXISTS (SELECT 1 FROM objectives WHERE run = id AND number = 1 AND best NOT NULL)
             THEN nullif(?1, '') || '/' || id || '.txt' END AS front
    FROM exported JOIN runs USING (id)
))sql";

const std::map<std::string, std::string_view>& export_queries() {
    static const std::map<std::string, std::string_view> all{{"runs", R"sql(
SELECT id AS run, instance_label AS instance, label AS solver, seed,
    iif(status = 'finished' AND points = 0, 'infeasible', status) AS status,
    objective, violation, seconds, steps, points, front, verified, ended_by, error,
    stages, family, best_known, domain, dimension, heuristic_set, domain_settings,
    iif(origin = 'import', NULL, solver) AS plugin, solver_settings, model, model_hash, grants,
    threads, clock, budget_seconds, budget_steps, recorded_steps,
    (SELECT json_group_array(tag) FROM tags WHERE run = id) AS tags,
    origin, started, version, machine, problem_hash, identity
FROM chosen ORDER BY id)sql"},
                                                             {"steps", R"sql(
SELECT s.*, (SELECT name FROM heuristics WHERE run = s.run AND heuristic = s.heuristic)
    AS heuristic_name
FROM steps AS s WHERE run IN (SELECT id FROM chosen) ORDER BY run, thread, step)sql"},
                                                             {"curves", R"sql(
SELECT run, instance_label AS instance, label AS solver, seed, c.seconds, step, c.objective
FROM chosen CROSS JOIN curve AS c ON run = id ORDER BY id, number)sql"},
                                                             {"heuristics", R"sql(
SELECT run, instance_label AS instance, label AS solver, seed, heuristic, h.name, kind,
    calls, improved, worsened, abandoned, accepted, new_bests, work, h.seconds
FROM chosen CROSS JOIN heuristics AS h ON run = id ORDER BY id, heuristic)sql"}};
    return all;
}

}  // namespace

void choose_for_export(Database& database, const std::vector<std::int64_t>& runs,
                       const std::string& stage) {
    database.execute(
        "CREATE TEMP TABLE exported (id INTEGER PRIMARY KEY, instance_label, label, family, "
        "best_known, stages)");
    // Beside min(), SQLite takes the other columns from the row that has the least.
    database.run(R"sql(
WITH planned AS MATERIALIZED (
    SELECT identity, min(wanted.key), p.name AS instance, s.name AS solver, family, best_known,
        json_group_array(DISTINCT plan || iif(stages.name = '', '', '/' || stages.name)) AS stages
    FROM json_each(?2) AS wanted JOIN stages ON stages.id = wanted.value
        JOIN stage_runs AS r ON r.stage = stages.id
        JOIN stage_problems AS p USING (stage, problem)
        JOIN stage_solvers AS s USING (stage, solver)
    GROUP BY identity
)
INSERT INTO exported
SELECT id, coalesce(planned.instance, runs.instance), coalesce(planned.solver, name, runs.solver),
    family, best_known, coalesce(stages, '[]')
FROM runs LEFT JOIN planned USING (identity) WHERE id IN (SELECT value FROM json_each(?1)))sql",
                 to_text(runs), ids_of(find_stages(database, stage, Stages::all)));
}

std::vector<std::string> exportable_tables() {
    std::vector<std::string> names;
    for (const auto& [name, query] : export_queries()) {
        names.push_back(name);
    }
    return names;
}

Statement select_exported(Database& database, const std::string& table, const std::string& fronts) {
    return database.query(fmt::format("{} {}", chosen_runs, export_queries().at(table)), fronts);
}

Statement select_exported_fronts(Database& database, const std::string& fronts) {
    return database.query(
        fmt::format("{} SELECT id, front FROM chosen WHERE front NOT NULL", chosen_runs), fronts);
}

Statement select_exported_groups(Database& database) {
    return database.prepare(R"sql(
WITH chosen AS (
    SELECT id, instance_label AS instance, dimension, problem_hash, sense, label,
        json_object('solver', solver, 'settings', json(solver_settings), 'model', model_hash,
                    'heuristics', heuristic_set) AS setup,
        min(id) OVER (PARTITION BY problem_hash) AS problem
    FROM exported JOIN runs USING (id) JOIN objectives ON run = id AND number = 0
    WHERE status = 'finished' AND origin != 'import'
        AND NOT EXISTS (SELECT 1 FROM objectives WHERE run = id AND number = 1)
), named AS (
    SELECT *, iif(label IN (SELECT label FROM chosen GROUP BY problem, label
                            HAVING count(DISTINCT setup) > 1),
                  label || ' (' || dense_rank() OVER (PARTITION BY label ORDER BY setup) || ')',
                  label) AS algorithm
    FROM chosen
)
SELECT dense_rank() OVER (ORDER BY problem), instance, coalesce(dimension, 1), sense = 'max',
    dense_rank() OVER (ORDER BY algorithm), algorithm, setup, json_group_array(id ORDER BY id)
FROM named GROUP BY problem, algorithm)sql");
}

Statement select_last_evaluation(Database& database, std::int64_t run) {
    return database.query("SELECT steps + 1, objective FROM runs WHERE id = ?", run);
}

Statement select_improvements(Database& database, std::int64_t run) {
    return database.query("SELECT step + 1, objective FROM curve WHERE run = ? ORDER BY number",
                          run);
}

Statement select_imported_names(Database& database) {
    return database.prepare("SELECT DISTINCT name FROM runs WHERE origin = 'import' ORDER BY id");
}

Statement select_imported_seeds(Database& database) {
    return database.prepare(
        "SELECT problem_hash, name, seed FROM runs "
        "WHERE origin = 'import' AND seed NOT NULL");
}

std::int64_t find_stored_twin(Database& database, const std::string& identity,
                              const std::string& exported_identity, const std::string& solver) {
    return database.integer(
        "SELECT id FROM runs WHERE identity IN (?1, ?2) AND (coalesce(name, solver) = ?3 "
        "  OR (origin != 'import' AND ?3 IN (SELECT name FROM stage_solvers)))",
        identity, exported_identity, solver);
}

void complete_imported_run(Database& database, const std::string& identity, std::string_view status,
                           std::optional<std::int64_t> seed, std::optional<double> seconds,
                           std::optional<double> violation, std::int64_t run) {
    database.run(
        "UPDATE runs SET identity = ?, status = ?, seed = ?, seconds = ?, violation = ? "
        "WHERE id = ?",
        identity, status, seed, seconds, violation, run);
}

Statement prepare_insert_solution(Database& database) {
    return database.prepare(
        "INSERT INTO solutions (run, number, objectives, format, content) "
        "VALUES (?, ?, ?, ?, ?)");
}

void set_best_objective(Database& database, double best, std::int64_t run, std::size_t objective) {
    database.run("UPDATE objectives SET best = ? WHERE run = ? AND number = ?", best, run,
                 objective);
}

Statement select_differing_settings(Database& database, std::int64_t first_run) {
    return database.query(R"sql(
            WITH own AS MATERIALIZED (
                SELECT instance_hash, domain, problem_hash, domain_settings FROM runs
                WHERE origin != 'import' GROUP BY problem_hash)
            SELECT instance, runs.domain_settings, own.domain_settings
            FROM runs JOIN own USING (instance_hash, domain)
            WHERE id >= ? AND runs.problem_hash NOT IN (SELECT problem_hash FROM own))sql",
                          first_run);
}

Statement select_problem_runs(Database& database) {
    return database.prepare(
        "SELECT problem_hash, min(id) FROM runs "
        "GROUP BY problem_hash, instance, files");
}

Statement select_planned_names(Database& database) {
    return database.prepare("SELECT DISTINCT problem_hash, name FROM stage_problems");
}

}  // namespace journeyman
