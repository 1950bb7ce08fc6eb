// What learners read of recorded runs. Comments name the columns.
#pragma once

#include <cstdint>

#include "store/sqlite.hpp"

namespace journeyman {

// Whether it was timed, and all that makes two runs of a step budget identical. No row unless it is
// finished and recorded.
Statement select_repetition_key(Database& database, std::int64_t run);

// signature, features, domain, heuristic_set, instance, instance_hash, solver, recorded_steps, the
// solver's number of objectives, whether it has a best, that minimised, and the violation.
Statement select_recorded_run(Database& database, std::int64_t run);

// name, kind, uses.
Statement select_heuristics(Database& database, std::int64_t run);

// thread, step, window, chain, heuristic, accepted, survey, intensity, depth, cost_before,
// cost_after, duration, progress, distance, position_distance.
Statement select_steps(Database& database, std::int64_t run, std::int64_t after_thread,
                       std::int64_t after_step, std::size_t limit, std::size_t offset);

}  // namespace journeyman
