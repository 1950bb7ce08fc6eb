// What exports and imports read and write.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/sql.hpp"

namespace journeyman {

// Makes the temporary table from which exports take their runs. Each has the names of the first
// stage that plans it, among those that `stage` chooses.
void choose_for_export(Database& database, const std::vector<std::int64_t>& runs,
                       const std::string& stage);

std::vector<std::string> exportable_tables();

// One of those, in named columns. `fronts` is the folder of the fronts, or empty.
Statement select_exported(Database& database, const std::string& table, const std::string& fronts);

// The run, and the path of its front.
Statement select_exported_fronts(Database& database, const std::string& fronts);

// A row for each solver on each problem: the problem's number, name, dimension and whether it is
// maximised; the solver's number, name and configuration; the runs as JSON. Where one name stands
// for several configurations on one problem, those are numbered.
inline constexpr Sql<Statement()> select_exported_groups{R"sql(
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
FROM named GROUP BY problem, algorithm)sql"};

// The number of evaluations, which is the steps and one, and the objective.
inline constexpr Sql<Statement(std::int64_t run)> select_last_evaluation{
    "SELECT steps + 1, objective FROM runs WHERE id = ?"};

// The same at each new best.
inline constexpr Sql<Statement(std::int64_t run)> select_improvements{
    "SELECT step + 1, objective FROM curve WHERE run = ? ORDER BY number"};

// Of solvers, in the order of import.
inline constexpr Sql<Statement()> select_imported_names{
    "SELECT DISTINCT name FROM runs WHERE origin = 'import' ORDER BY id"};

inline constexpr Sql<Statement()> select_imported_seeds{
    "SELECT problem_hash, name, seed FROM runs "
    "WHERE origin = 'import' AND seed NOT NULL"};

// The run of either identity that goes by this name, or 0.
inline constexpr Sql<std::int64_t(std::string_view identity, std::string_view exported_identity,
                                  std::string_view solver)>
    find_stored_twin{
        "SELECT id FROM runs WHERE identity IN (?1, ?2) AND (coalesce(name, solver) = ?3 "
        "  OR (origin != 'import' AND ?3 IN (SELECT name FROM stage_solvers)))"};

inline constexpr Sql<void(std::string_view identity, std::string_view status,
                          std::optional<std::int64_t> seed, std::optional<double> seconds,
                          std::optional<double> violation, std::int64_t run)>
    complete_imported_run{
        "UPDATE runs SET identity = ?, status = ?, seed = ?, seconds = ?, violation = ? "
        "WHERE id = ?"};

// From that run on, the instances that the store's own runs have only with other settings: the
// name, and both settings.
inline constexpr Sql<Statement(std::int64_t first_run)> select_differing_settings{R"sql(
            WITH own AS MATERIALIZED (
                SELECT instance_hash, domain, problem_hash, domain_settings FROM runs
                WHERE origin != 'import' GROUP BY problem_hash)
            SELECT instance, runs.domain_settings, own.domain_settings
            FROM runs JOIN own USING (instance_hash, domain)
            WHERE id >= ? AND runs.problem_hash NOT IN (SELECT problem_hash FROM own))sql"};

// The first run of each problem, under each of its names.
inline constexpr Sql<Statement()> select_problem_runs{
    "SELECT problem_hash, min(id) FROM runs "
    "GROUP BY problem_hash, instance, files"};

inline constexpr Sql<Statement()> select_planned_names{
    "SELECT DISTINCT problem_hash, name FROM stage_problems"};

}  // namespace journeyman
