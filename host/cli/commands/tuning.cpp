#include "commands/tuning.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text.hpp"

namespace journeyman {

void check_figures(const CommandLine& line, const PreparedRun& prepared) {
    if (!line.has("print")) {
        return;
    }
    if (line.has("json")) {
        line.refuse("give --print or --json, not both");
    }
    for (const std::string& name : jm::split(line.text("print"), ',')) {
        if (name != "cost" && name != "time") {
            line.refuse("--print: " + unknown_name("figure", name, {"cost", "time"}));
        }
        if (name == "cost" && prepared.instance->objective_count() > 1) {
            throw BadInput("--print cost needs one objective, since a front has no one cost");
        }
    }
}

std::string figures(const CommandLine& line, const PreparedRun& prepared, const RunResult& result) {
    // irace refuses a time of zero, and one beyond the bound that it gave.
    const double bound = prepared.budget.timed() ? prepared.budget.seconds : jm::infinity;
    const double seconds = std::min(std::max(result.seconds, 1e-6), bound);
    const std::string cost =
        result.solutions.empty() ? "Inf" : fmt::to_string(result.solutions[0]->objectives[0] + 0.0);
    Words numbers;
    for (const std::string& name : jm::split(line.text("print"), ',')) {
        numbers.push_back(name == "cost" ? cost : fmt::to_string(seconds));
    }
    return join(numbers, " ") + "\n";
}

}  // namespace journeyman
