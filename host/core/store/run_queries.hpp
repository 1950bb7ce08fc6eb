// Small reads and changes of stored runs. Comments name the columns.
#pragma once

#include <cstdint>
#include <string>

#include "store/sqlite.hpp"

namespace journeyman {

// name, origin and count of the runs in a JSON array.
Statement count_runs_by_solver(Database& database, const std::string& ids);

// format, content.
Statement select_solution(Database& database, std::int64_t run, std::size_t number);

void add_tag(Database& database, std::int64_t run, const std::string& tag);

void set_failed(Database& database, std::int64_t run, const std::string& cause);

// Marks it as an experiment's, under the name that the plan gives its solver.
void set_planned(Database& database, std::int64_t run, const std::string& name);

}  // namespace journeyman
