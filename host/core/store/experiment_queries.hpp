// What an experiment reads and writes of its stages and trainings.
#pragma once

#include <cstdint>
#include <string>

#include "store/sqlite.hpp"

namespace journeyman {

// The id of the first finished run with this identity, or 0.
std::int64_t finished_run(Database& database, const std::string& identity);

bool failed_run(Database& database, const std::string& identity);

// Finished runs that no plan has any more.
std::int64_t count_superseded(Database& database);

// Whether the model is what a training of this identity made.
bool is_trained(Database& database, const std::string& identity, const std::string& model_hash);

bool was_ever_trained(Database& database, const std::string& model_hash);

Statement select_stage_names(Database& database, const std::string& plan);

// Takes stage, problem, name, family, problem_hash, best_known, known_front, reference, scale.
Statement prepare_insert_stage_problem(Database& database);

// Takes stage, problem, solver, seed, identity.
Statement prepare_insert_stage_run(Database& database);

// Takes the tag and the identity.
Statement prepare_tag_by_identity(Database& database);

// Returns its id.
std::int64_t insert_stage(Database& database, const std::string& plan, const std::string& name,
                          std::int64_t position, const std::string& title, bool compared,
                          const std::string& source, const std::string& command);

void insert_stage_solver(Database& database, std::int64_t stage, std::size_t solver,
                         const std::string& name);

void insert_stage_model(Database& database, std::int64_t stage, const std::string& name,
                        const std::string& hash);

void insert_training(Database& database, const std::string& identity, const std::string& model_hash,
                     double seconds);

}  // namespace journeyman
