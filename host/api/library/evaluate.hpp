#pragma once

#include <functional>
#include <string>
#include <vector>

#include "loader/registry.hpp"
#include "search/instance.hpp"

namespace journeyman {

struct EvaluateOptions {
    std::vector<InputFile> files;
    InputFile solution;    // Of a saved front, the first is taken.
    std::string domain{};  // Empty for the one that recognises the files.
    std::vector<std::string> assignments{};
    std::vector<InputFile> set_files{};  // As in RunOptions.
};

struct Evaluation {
    std::vector<ObjectiveInfo> objective_info;
    std::vector<double> objectives;       // In their natural sign.
    std::vector<std::string> violations;  // Empty if the solution is feasible.
};

// Values a solution from scratch.
Evaluation evaluate(const Registry& registry, const EvaluateOptions& options,
                    const std::function<void(const std::string&)>& warn);

}  // namespace journeyman
