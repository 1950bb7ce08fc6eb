// What comparisons read. A `prepare_` statement takes a run.
#pragma once

#include <cstdint>

#include "store/sql.hpp"

namespace journeyman {

inline constexpr Sql<Statement(std::int64_t stage)> select_stage_problems{
    "SELECT problem, name, family, problem_hash, best_known, known_front, reference, "
    "scale FROM stage_problems WHERE stage = ? ORDER BY problem"};

inline constexpr Sql<Statement(std::int64_t stage)> select_stage_solvers{
    "SELECT solver, name FROM stage_solvers WHERE stage = ? ORDER BY solver"};

inline constexpr Sql<Statement(std::int64_t stage)> select_stage_runs{
    "SELECT problem, solver, identity FROM stage_runs WHERE stage = ?"};

inline constexpr Sql<Statement()> prepare_objectives{
    "SELECT name, sense FROM objectives WHERE run = ? ORDER BY number"};

// The objectives of each solution, as JSON.
inline constexpr Sql<Statement()> prepare_front{
    "SELECT objectives FROM solutions WHERE run = ? ORDER BY number"};

// The same for one run.
inline constexpr Sql<Statement(std::int64_t run)> select_front{prepare_front.text};

inline constexpr Sql<Statement()> prepare_answers{
    "SELECT weights, objectives FROM answers WHERE run = ? ORDER BY number"};

// The hash of a model, and of an instance that it was trained on. Another author's model may keep
// anything under that key.
inline constexpr Sql<Statement()> select_training_instances{
    "SELECT models.hash, instance.value ->> 'hash' FROM models, "
    "json_each(iif(json_valid(metadata ->> 'instances'), "
    "  metadata ->> 'instances', '[]')) AS instance "
    "WHERE instance.type = 'object'"};

inline constexpr Sql<Statement()> select_unverified_runs{"SELECT id FROM runs WHERE NOT verified"};

inline constexpr Sql<Statement()> select_runs_out_of_memory{
    "SELECT id FROM runs WHERE error LIKE '%out of memory'"};

// The last column is the configuration, as a JSON object.
inline constexpr Sql<Statement()> select_compared_runs{R"sql(
SELECT id, status, origin, identity, coalesce(name, solver), instance, instance_hash, problem_hash,
       seed, seconds, steps, objective,
       json_object('solver', solver, 'domain', domain, 'grants', grants,
                   'model_file', model, 'model', model_hash, 'solver_settings', solver_settings,
                   'domain_settings', domain_settings, 'decomposer_settings', decomposer_settings,
                   'decomposer', decomposer, 'time', budget_seconds, 'steps', budget_steps,
                   'clock', clock, 'threads', threads, 'stall', stall, 'target', target,
                   'archive', archive_cap, 'start', iif(start_hash IS NULL, NULL, 'given'),
                   'build', substr(solver_hash, 1, 6), 'domain_build', substr(domain_hash, 1, 6))
FROM runs ORDER BY id)sql"};

inline constexpr Sql<bool()> has_only_uncompared_stages{"SELECT NOT max(compared) FROM stages"};

}  // namespace journeyman
