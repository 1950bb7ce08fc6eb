// What the report reads of recorded runs.
#pragma once

#include <cstdint>

#include "store/sql.hpp"

namespace journeyman {

// The first of each solver among the shown runs, and those that the plan records without comparing.
// Learners come first.
inline constexpr Sql<Statement(std::string_view plan, std::size_t most_rows)> select_recorded_runs{
    R"sql(
SELECT min(id) AS run, coalesce(name, solver) AS solver, instance FROM runs
WHERE recorded_steps > 0 AND (id IN (SELECT id FROM shown) OR identity IN (
    SELECT identity FROM stage_runs JOIN stages ON stages.id = stage WHERE NOT compared AND plan = ?))
GROUP BY 2 ORDER BY model IS NULL, 1 LIMIT ?)sql"};

inline constexpr Sql<Statement(std::int64_t run)> select_recorded_heuristics{
    "SELECT name, kind, uses FROM heuristics WHERE run = ? ORDER BY heuristic"};

// Of the first thread, in whole chains, and no more than about so many.
inline constexpr Sql<Statement(std::int64_t run, std::int64_t most)> select_some_steps{R"sql(
SELECT progress, chain, heuristic, intensity, depth, cost_before, cost_after, accepted FROM steps
WHERE run = ?1 AND thread = 0
  AND chain % (SELECT 1 + 2 * (recorded_steps / threads / ?2 / 2) FROM runs WHERE id = ?1) = 0
ORDER BY step)sql"};

inline constexpr Sql<Statement(std::int64_t run)> select_last_progress{
    "SELECT progress FROM steps WHERE run = ? AND thread = 0 ORDER BY step DESC LIMIT 1"};

inline constexpr Sql<Statement(std::int64_t run)> select_temperatures{R"sql(
SELECT progress, value FROM events CROSS JOIN steps USING (run, thread)
WHERE run = ? AND thread = 0 AND name = 'temperature' AND step = after_step)sql"};

}  // namespace journeyman
