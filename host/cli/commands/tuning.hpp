// `solve --print`: bare numbers for a tuner such as irace.
#pragma once

#include <string>

#include "commands/command_line.hpp"
#include "search/run.hpp"

namespace journeyman {

// Refuses, before any search, a --print that cannot be honoured.
void check_figures(const CommandLine& line, const PreparedRun& prepared);

// One line. The cost is to be minimised, and is Inf without a feasible solution.
std::string figures(const CommandLine& line, const PreparedRun& prepared, const RunResult& result);

}  // namespace journeyman
