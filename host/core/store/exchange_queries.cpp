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

}  // namespace journeyman
