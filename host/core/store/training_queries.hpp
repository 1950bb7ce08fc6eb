// What learners read of recorded runs.
#pragma once

#include <cstdint>

#include "store/sql.hpp"

namespace journeyman {

// Whether it was timed, and all that makes two runs of a step budget identical. No row unless it is
// finished and recorded.
inline constexpr Sql<Statement(std::int64_t run)> select_repetition_key{
    "SELECT budget_steps IS NULL, json_array(instance_hash, domain_settings, solver_hash, "
    "  solver_settings, model_hash, start_hash, seed, threads, steps, objective) FROM runs "
    "WHERE id = ? AND status = 'finished' AND recorded_steps > 0"};

// signature, features, domain, heuristic_set, instance, instance_hash, solver, recorded_steps, the
// solver's number of objectives, whether it has a best, that minimised, and the violation.
inline constexpr Sql<Statement(std::int64_t run)> select_recorded_run{
    "SELECT signature, "
    "  (SELECT group_concat(value, '|') FROM json_each(recorded_features)), "
    "  domain, heuristic_set, instance, instance_hash, solver, recorded_steps, "
    "  iif(decomposer IS NULL, (SELECT count(*) FROM objectives WHERE run = id), 1), "
    "  best NOT NULL, iif(sense = 'max', -best, best), violation "
    "FROM runs JOIN objectives ON run = id AND number = 0 WHERE id = ?"};

inline constexpr Sql<Statement(std::int64_t run)> select_heuristics{
    "SELECT name, kind, uses FROM heuristics WHERE run = ? ORDER BY heuristic"};

inline constexpr Sql<Statement(std::int64_t run, std::int64_t after_thread, std::int64_t after_step,
                               std::size_t limit, std::size_t offset)>
    select_steps{
        "SELECT thread, step, \"window\", chain, heuristic, accepted, survey, intensity, "
        "depth, cost_before, cost_after, duration, progress, distance, position_distance "
        "FROM steps WHERE run = ? AND (thread, step) > (?, ?) ORDER BY thread, step "
        "LIMIT ? OFFSET ?"};

}  // namespace journeyman
