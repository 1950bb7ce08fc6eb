// The options with which commands read, choose from and save fronts.
#pragma once

#include <string>
#include <vector>

#include "commands/command_line.hpp"
#include "library/fronts.hpp"

namespace journeyman {

void add_choice_options(CommandLine& line);
ChoiceOptions choice_options(const CommandLine& line);
// The option's comma-separated numbers, or none.
std::vector<double> number_list(const CommandLine& line, const std::string& option);
void add_columns_option(CommandLine& line);
ColumnChoice column_choice(const CommandLine& line, const std::string& option = "columns");

// Reads --out and --plot.
OutputOptions output_options(const CommandLine& line);

}  // namespace journeyman
