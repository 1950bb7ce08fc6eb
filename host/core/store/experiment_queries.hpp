// What an experiment reads and writes of its stages and trainings.
#pragma once

#include <cstdint>
#include <string>

#include "store/sql.hpp"

namespace journeyman {

// The id of the first finished run with this identity, or 0.
inline constexpr Sql<std::int64_t(std::string_view identity)> finished_run{
    "SELECT min(id) FROM runs WHERE identity = ? AND status = 'finished'"};

inline constexpr Sql<bool(std::string_view identity)> failed_run{
    "SELECT 1 FROM runs WHERE identity = ? AND status = 'failed'"};

// Finished runs that no plan has any more.
std::int64_t count_superseded(Database& database);

// Whether the model is what a training of this identity made.
inline constexpr Sql<bool(std::string_view identity, std::string_view model_hash)> is_trained{
    "SELECT 1 FROM trainings WHERE identity = ? AND model_hash = ?"};

inline constexpr Sql<bool(std::string_view model_hash)> was_ever_trained{
    "SELECT 1 FROM trainings WHERE model_hash = ?"};

inline constexpr Sql<Statement(std::string_view plan)> select_stage_names{
    "SELECT name FROM stages WHERE plan = ?"};

inline constexpr Sql<Statement()> prepare_insert_stage_problem{
    "INSERT INTO stage_problems (stage, problem, name, family, problem_hash, best_known, "
    "known_front, reference, scale) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"};

inline constexpr Sql<Statement()> prepare_insert_stage_run{
    "INSERT INTO stage_runs (stage, problem, solver, seed, identity) VALUES (?, ?, ?, ?, ?)"};

// Takes the tag and the identity.
inline constexpr Sql<Statement()> prepare_tag_by_identity{
    "INSERT OR IGNORE INTO tags (run, tag) SELECT id, ? FROM runs WHERE identity = ?"};

// Returns its id.
std::int64_t insert_stage(Database& database, const std::string& plan, const std::string& name,
                          std::int64_t position, const std::string& title, bool compared,
                          const std::string& source, const std::string& command);

inline constexpr Sql<void(std::int64_t stage, std::int64_t solver, std::string_view name)>
    insert_stage_solver{"INSERT INTO stage_solvers (stage, solver, name) VALUES (?, ?, ?)"};

inline constexpr Sql<void(std::int64_t stage, std::string_view name, std::string_view hash)>
    insert_stage_model{"INSERT INTO stage_models (stage, name, model_hash) VALUES (?, ?, ?)"};

inline constexpr Sql<void(std::string_view identity, std::string_view model_hash, double seconds)>
    insert_training{"INSERT INTO trainings (identity, model_hash, seconds) VALUES (?, ?, ?)"};

}  // namespace journeyman
