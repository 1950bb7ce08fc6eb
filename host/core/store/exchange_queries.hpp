// What exports and imports read and write. Comments name the columns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/sqlite.hpp"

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
Statement select_exported_groups(Database& database);

// The number of evaluations, which is the steps and one, and the objective.
Statement select_last_evaluation(Database& database, std::int64_t run);

// The same at each new best.
Statement select_improvements(Database& database, std::int64_t run);

// Of solvers, in the order of import.
Statement select_imported_names(Database& database);

// problem_hash, name, seed.
Statement select_imported_seeds(Database& database);

// The run of either identity that goes by this name, or 0.
std::int64_t find_stored_twin(Database& database, const std::string& identity,
                              const std::string& exported_identity, const std::string& solver);

void complete_imported_run(Database& database, const std::string& identity, std::string_view status,
                           std::optional<std::int64_t> seed, std::optional<double> seconds,
                           std::optional<double> violation, std::int64_t run);

// Takes run, number, objectives, format, content.
Statement prepare_insert_solution(Database& database);

void set_best_objective(Database& database, double best, std::int64_t run, std::size_t objective);

// From that run on, the instances that the store's own runs have only with other settings: the
// name, and both settings.
Statement select_differing_settings(Database& database, std::int64_t first_run);

// problem_hash, and its first run under each name.
Statement select_problem_runs(Database& database);

// problem_hash, name.
Statement select_planned_names(Database& database);

}  // namespace journeyman
