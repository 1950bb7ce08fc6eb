// Where the running program is, and whether it runs within Python.
#pragma once

#include <functional>
#include <string>

#include "commands/command_line.hpp"
#include "loader/registry.hpp"

namespace journeyman {

const std::string& program_path();

// The folder that holds its `bin`.
std::string program_prefix();

Registry load_registry();

// Only Python can load the Python files on the plugin path. If there are any, this process becomes
// `python -m journeyman`, which runs the same command from the module's copy of this code.
void hand_over_to_python(const Words& words);

// For that module: it stands for the program at `path`, and loads the plugins itself.
void run_within_python(std::string path, std::function<Registry()> load);

}  // namespace journeyman
