#include "store/experiment_queries.hpp"

#include <fmt/format.h>

#include "store/stages.hpp"

namespace journeyman {

std::int64_t finished_run(Database& database, const std::string& identity) {
    return database.integer("SELECT min(id) FROM runs WHERE identity = ? AND status = 'finished'",
                            identity);
}

bool failed_run(Database& database, const std::string& identity) {
    return database.integer("SELECT 1 FROM runs WHERE identity = ? AND status = 'failed'",
                            identity) != 0;
}

std::int64_t count_superseded(Database& database) {
    return database.integer(
        fmt::format("SELECT count(*) FROM runs WHERE status = 'finished' AND {}", is_superseded));
}

bool is_trained(Database& database, const std::string& identity, const std::string& model_hash) {
    return database.integer("SELECT 1 FROM trainings WHERE identity = ? AND model_hash = ?",
                            identity, model_hash) != 0;
}

bool was_ever_trained(Database& database, const std::string& model_hash) {
    return database.integer("SELECT 1 FROM trainings WHERE model_hash = ?", model_hash) != 0;
}

Statement select_stage_names(Database& database, const std::string& plan) {
    return database.query("SELECT name FROM stages WHERE plan = ?", plan);
}

Statement prepare_insert_stage_problem(Database& database) {
    return database.prepare(
        "INSERT INTO stage_problems (stage, problem, name, family, problem_hash, best_known, "
        "known_front, reference, scale) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
}

Statement prepare_insert_stage_run(Database& database) {
    return database.prepare(
        "INSERT INTO stage_runs (stage, problem, solver, seed, identity) VALUES (?, ?, ?, ?, ?)");
}

Statement prepare_tag_by_identity(Database& database) {
    return database.prepare(
        "INSERT OR IGNORE INTO tags (run, tag) SELECT id, ? FROM runs WHERE identity = ?");
}

std::int64_t insert_stage(Database& database, const std::string& plan, const std::string& name,
                          std::int64_t position, const std::string& title, bool compared,
                          const std::string& source, const std::string& command) {
    database.run(
        "INSERT INTO stages (plan, name, position, title, compared, source, command) "
        "VALUES (?, ?, ?, nullif(?, ''), ?, ?, ?)",
        plan, name, position, title, compared, source, command);
    return database.integer("SELECT last_insert_rowid()");
}

void insert_stage_solver(Database& database, std::int64_t stage, std::size_t solver,
                         const std::string& name) {
    database.run("INSERT INTO stage_solvers (stage, solver, name) VALUES (?, ?, ?)", stage, solver,
                 name);
}

void insert_stage_model(Database& database, std::int64_t stage, const std::string& name,
                        const std::string& hash) {
    database.run("INSERT INTO stage_models (stage, name, model_hash) VALUES (?, ?, ?)", stage, name,
                 hash);
}

void insert_training(Database& database, const std::string& identity, const std::string& model_hash,
                     double seconds) {
    database.run("INSERT INTO trainings (identity, model_hash, seconds) VALUES (?, ?, ?)", identity,
                 model_hash, seconds);
}

}  // namespace journeyman
