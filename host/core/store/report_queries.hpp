// What the report reads. Comments name the columns. Unless they say otherwise, a `prepare_`
// statement takes a run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "store/sqlite.hpp"

namespace journeyman {

// The step or the seconds, and the front or the objective at that time.
Statement prepare_convergence(Database& database, bool by_steps, bool of_fronts);

// Its budget was in steps, or it was imported.
bool has_no_time_budget(Database& database, std::int64_t run);

// It was not imported.
bool was_searched_here(Database& database, std::int64_t run);

// format, content, objectives. No row if only its value is stored.
Statement select_nth_solution(Database& database, std::int64_t run, std::size_t position);

// name, kind, calls, new_bests.
Statement prepare_heuristic_counts(Database& database);

// progress, calls.
Statement prepare_activity(Database& database);

// Makes or empties the temporary table of the runs that a comparison shows.
void clear_shown_runs(Database& database);

// Adds to it. Takes the run, its instance's and its solver's position, and whether it is solved.
Statement prepare_show_run(Database& database);

// source, command.
Statement select_stage_source(Database& database, std::optional<std::int64_t> stage);

// learner, file, metadata.
Statement select_model(Database& database, const std::string& hash);

// These sum up the shown runs, in named columns. `solver_at` and `instance_at` hold positions.
Statement select_shown_solvers(Database& database, std::size_t most_rows);
Statement select_shown_instances(Database& database, std::size_t most_rows);
Statement select_shown_machines(Database& database, std::size_t most_rows);
Statement select_shown_failures(Database& database, std::size_t most_rows);
Statement select_shown_models(Database& database, std::optional<std::int64_t> stage,
                              std::size_t most_rows);

}  // namespace journeyman
