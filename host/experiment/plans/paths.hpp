#pragma once

#include <string>
#include <vector>

#include "formats/toml_value.hpp"

namespace journeyman {

using formats::TomlValue;

// Makes a plan's paths absolute. ${NAME} stands for an environment variable, and ${PWD} for the
// working folder.
class PlanPaths {
public:
    // They start from the plan's own folder, or from the `folder` that it names.
    explicit PlanPaths(const std::string& plan, const TomlValue* folder = nullptr);

    const std::string& folder() const { return folder_; }
    std::string path(const TomlValue& value) const;
    // The files that match a pattern of the shell's, with S2 before S10. There is at least one.
    std::vector<std::string> matches(const TomlValue& pattern) const;

private:
    std::string folder_;
};

}  // namespace journeyman
