// The options with which commands read, choose from and save fronts.
#pragma once

#include <string>
#include <vector>

#include "commands/command_line.hpp"
#include "fronts/columns.hpp"
#include "output/output.hpp"

namespace journeyman {

void add_choice_options(CommandLine& line);
// The front needs no points yet.
SelectionCriteria read_criteria(const CommandLine& line, const Front& front);
// For an instance of one objective.
void refuse_choice_options(const CommandLine& line);
// The option's comma-separated numbers, or none.
std::vector<double> number_list(const CommandLine& line, const std::string& option);
void add_columns_option(CommandLine& line);
ColumnChoice column_choice(const CommandLine& line, const std::string& option = "columns");
// Applies --maximise.
void set_senses(const CommandLine& line, Front& front);

// Reads --out and --plot.
OutputOptions output_options(const CommandLine& line);

}  // namespace journeyman
