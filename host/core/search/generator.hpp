#pragma once

#include <cstdint>
#include <string>

#include "loader/plugin.hpp"
#include "loader/settings.hpp"

namespace journeyman {

// The content of an instance file. `settings` are for the domain's other_parameters().
std::string generate_instance(const Plugin& domain, std::uint64_t size, std::uint64_t seed,
                              const Settings& settings);

}  // namespace journeyman
