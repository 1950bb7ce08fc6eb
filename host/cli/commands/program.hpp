// Where the running program is.
#pragma once

#include <string>

namespace journeyman {

const std::string& program_path();

// The folder that holds its `bin`.
std::string program_prefix();

}  // namespace journeyman
