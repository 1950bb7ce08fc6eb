// Keeps an output from replacing a saved front, an instance or a table of results by mistake.
#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace journeyman {

struct PlannedOutput {
    static constexpr std::size_t whole_front = std::numeric_limits<std::size_t>::max();

    std::string path;
    std::size_t most_points = 0;  // That it keeps of a front.
    // Whether a file that opens so is an earlier output of this command. May be null.
    std::function<bool(std::string_view opening)> is_own{};
};

// Makes the checks of `check_output`, and refuses a file that holds one of those and is no earlier
// output of the same kind. The domains under `prefix` tell what is an instance.
void check_planned_outputs(const std::vector<PlannedOutput>& outputs,
                           const std::vector<std::string>& inputs, const std::string& prefix);
// The second of those alone.
void check_overwriting(const PlannedOutput& output, const std::string& prefix);

// Whether the first lines begin with the same words, whatever their numbers.
bool open_alike(std::string_view a, std::string_view b);

}  // namespace journeyman
