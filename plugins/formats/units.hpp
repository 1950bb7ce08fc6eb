// Units of length and of time, as people write them.
#pragma once

#include <optional>
#include <string_view>

namespace formats {

struct Unit {
    std::string_view symbol;
    double metres = 0;   // Zero for a time.
    double seconds = 0;  // Zero for a length.
};

// `word` is in lower case.
std::optional<Unit> unit_named(std::string_view word);

}  // namespace formats
