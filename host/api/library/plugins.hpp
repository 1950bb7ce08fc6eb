// Describing plugins, and starting a new one.
#pragma once

#include "common/json.hpp"
#include "loader/registry.hpp"

namespace journeyman {

// By kind, and then by name.
std::vector<const Plugin*> list_plugins(const Registry& registry);

// The object that `plugins show --json` prints.
Json describe_plugin(const Plugin& plugin);

// Lists of names that describe a plugin, under their JSON keys.
using Facts = std::vector<std::pair<std::string, std::vector<std::string>>>;

Facts facts_of(const Plugin& plugin);

// Writes the folder `name` from a template, and returns the paths of its files.
std::vector<std::string> new_plugin(const Registry& registry, const std::string& kind,
                                    const std::string& name, const std::string& language,
                                    std::uint64_t objectives = 1);

}  // namespace journeyman
