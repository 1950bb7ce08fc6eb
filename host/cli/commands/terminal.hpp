// Results go to standard output, and everything else to standard error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "loader/registry.hpp"

namespace journeyman {

// Throws if the output cannot be written, as on a full disk.
void print(std::string_view text);
void complain(std::string_view message) noexcept;
void warn(std::string_view message);
void warn_all(const std::vector<std::string>& messages);

// Loads the plugins, and warns of each that cannot be used.
Registry load_plugins();

}  // namespace journeyman
