// Different plans with one name, such as two files plan.toml, are stored as "plan" and "plan (2)".
#pragma once

#include <string>

#include "store/sqlite.hpp"

namespace journeyman {

// The stored plan of which this file is the present form, or else a free name.
std::string name_for_plan(Database& database, const std::string& name, const std::string& file,
                          const std::string& source);
// The plan in `into` that a plan of `from` is a part or a larger form of, or else a free name.
std::string name_for_merged_plan(Database& into, Database& from, const std::string& plan);

// Where the plan's file was. Empty if that is unknown.
std::string file_of_plan(Database& database, const std::string& plan);
void keep_plan_file(Database& database, const std::string& plan, const std::string& file);

// Whether the stage `whole` plans every run that the stage `part` does.
bool plans_all_of(Database& database, std::int64_t whole, Database& other, std::int64_t part);

}  // namespace journeyman
