// What comparisons read. Comments name the columns. A `prepare_` statement takes a run.
#pragma once

#include <cstdint>

#include "store/sqlite.hpp"

namespace journeyman {

// problem, name, family, problem_hash, best_known, known_front, reference, scale.
Statement select_stage_problems(Database& database, std::int64_t stage);

// solver, name.
Statement select_stage_solvers(Database& database, std::int64_t stage);

// problem, solver, identity.
Statement select_stage_runs(Database& database, std::int64_t stage);

// name, sense.
Statement prepare_objectives(Database& database);

// The objectives of each solution, as JSON.
Statement prepare_front(Database& database);

// The same for one run.
Statement select_front(Database& database, std::int64_t run);

// weights, objectives.
Statement prepare_answers(Database& database);

// The hash of a model, and of an instance that it was trained on.
Statement select_training_instances(Database& database);

// Their ids.
Statement select_unverified_runs(Database& database);
Statement select_runs_out_of_memory(Database& database);

// id, status, origin, identity, name, instance, instance_hash, problem_hash, seed, seconds, steps,
// objective, and the configuration as a JSON object.
Statement select_compared_runs(Database& database);

bool has_only_uncompared_stages(Database& database);

}  // namespace journeyman
