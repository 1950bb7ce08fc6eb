// The actions of `runs`. Each takes the words around its name and returns the exit status.
#pragma once

#include <string>

#include "commands/commands.hpp"
#include "common/json.hpp"
#include "store/run_reader.hpp"

namespace journeyman {

int runs_list_command(const Words& words);
int runs_show_command(const Words& words);
int runs_export_command(const Words& words);
int runs_import_command(const Words& words);
int runs_merge_command(const Words& words);
int runs_remove_command(const Words& words);
int runs_compare_command(const Words& words);

// Declares --db.
CommandLine& add_database_option(CommandLine& line);
// Declares --tag, --domain, --solver, --stage and --origin, which `run_filter` reads.
CommandLine& add_filter_options(CommandLine& line);
RunFilter run_filter(const CommandLine& line);

std::string for_people(const Json& value);
// These members of each object, as aligned columns.
std::string table_of(const Json& objects, const Words& columns);

}  // namespace journeyman
