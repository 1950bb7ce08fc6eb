// What the report reads. Unless they say otherwise, a `prepare_` statement takes a run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/sql.hpp"

namespace journeyman {

// The step or the seconds, and the front or the objective at that time.
Statement prepare_convergence(Database& database, bool by_steps, bool of_fronts);

// Its budget was in steps, or it was imported.
inline constexpr Sql<bool(std::int64_t run)> has_no_time_budget{
    "SELECT budget_steps IS NOT NULL OR origin = 'import' FROM runs WHERE id = ?"};

// It was not imported.
inline constexpr Sql<bool(std::int64_t run)> was_searched_here{
    "SELECT origin != 'import' FROM runs WHERE id = ?"};

// format, content, objectives. No row if only its value is stored.
inline constexpr Sql<Statement(std::int64_t run, std::size_t position)> select_nth_solution{
    "SELECT format, content, objectives FROM solutions WHERE run = ? AND content IS NOT NULL "
    "AND number = (SELECT number FROM solutions WHERE run = ?1 ORDER BY 1 LIMIT 1 OFFSET ?)"};

inline constexpr Sql<Statement()> prepare_heuristic_counts{
    "SELECT name, kind, calls, new_bests FROM heuristics WHERE run = ? ORDER BY heuristic"};

inline constexpr Sql<Statement()> prepare_activity{
    "SELECT progress, calls FROM activity WHERE run = ? ORDER BY number"};

// Makes or empties the temporary table of the runs that a comparison shows.
void clear_shown_runs(Database& database);

// Adds to it. Takes the run, its instance's and its solver's position, and whether it is solved.
inline constexpr Sql<Statement()> prepare_show_run{"INSERT INTO shown VALUES (?, ?, ?, ?)"};

inline constexpr Sql<Statement(std::optional<std::int64_t> stage)> select_stage_source{
    "SELECT source, command FROM stages WHERE id = ?"};

inline constexpr Sql<Statement(std::string_view hash)> select_model{
    "SELECT learner, file, metadata FROM models WHERE hash = ?"};

// These sum up the shown runs, in named columns. `solver_at` and `instance_at` hold positions.
inline constexpr Sql<Statement(std::size_t most_rows)> select_shown_solvers{R"sql(
SELECT solver_at, origin, solver AS plugin, solver_hash, solver_settings, decomposer,
       decomposer_settings, model, model_hash, start_hash IS NOT NULL AS started, grants, threads,
       clock, stall, archive_cap, min(target) AS target,
       min(budget_seconds) AS least_seconds, max(budget_seconds) AS most_seconds,
       min(budget_steps) AS least_steps, max(budget_steps) AS most_steps,
       min(seed) AS first_seed, max(seed) AS last_seed, count(DISTINCT seed) AS seeds
FROM shown JOIN runs USING (id)
GROUP BY solver_at, solver_hash, solver_settings, decomposer_settings, model_hash, grants, threads,
         clock, stall, archive_cap LIMIT ?)sql"};

inline constexpr Sql<Statement(std::size_t most_rows)> select_shown_instances{R"sql(
SELECT instance_at, files, instance_hash, dimension, domain, domain_hash, domain_settings,
       max(budget_seconds) AS most_seconds, max(budget_steps) AS most_steps
FROM shown JOIN runs USING (id) GROUP BY instance_at, domain_hash, domain_settings LIMIT ?)sql"};

inline constexpr Sql<Statement(std::size_t most_rows)> select_shown_machines{R"sql(
SELECT machine, version, origin, count(*) AS runs, min(started) AS first, max(started) AS last,
       total(seconds) AS seconds
FROM shown JOIN runs USING (id) GROUP BY machine, version, origin LIMIT ?)sql"};

inline constexpr Sql<Statement(std::size_t most_rows)> select_shown_failures{R"sql(
SELECT solver_at, instance_at, status, substr(error, 1, 500) AS error, count(*) AS runs,
       min(id) AS run, min(violation) AS violation
FROM shown JOIN runs USING (id) WHERE NOT solved
GROUP BY solver_at, instance_at, status, 4 ORDER BY status, runs DESC LIMIT ?)sql"};

inline constexpr Sql<Statement(std::optional<std::int64_t> stage, std::size_t most_rows)>
    select_shown_models{R"sql(
SELECT hash, coalesce((SELECT min(name) FROM stage_models WHERE model_hash = hash), file) AS name
FROM models
WHERE hash IN (SELECT model_hash FROM shown JOIN runs USING (id)
               UNION SELECT model_hash FROM stage_models WHERE stage = ?)
ORDER BY name LIMIT ?)sql"};

}  // namespace journeyman
