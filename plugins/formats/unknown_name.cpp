#include "formats/unknown_name.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "formats/text.hpp"

namespace formats {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string unknown_name(std::string_view noun, std::string_view name,
                         const std::vector<std::string>& known) {
    const std::string opening = fmt::format("unknown {} '{}'", noun, name);
    if (known.empty()) {
        return opening + "; there are none";
    }
    const std::string lowered = lower(name);
    const auto nearest = std::ranges::min_element(
        known, {}, [&](const std::string& other) { return edit_distance(lowered, other); });
    return fmt::format("{}; the nearest is '{}' (choices: {})", opening, *nearest,
                       fmt::join(known, ", "));
}

}  // namespace formats
