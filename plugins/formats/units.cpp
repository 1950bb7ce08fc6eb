#include "formats/units.hpp"

#include <array>
#include <utility>

#include "formats/text.hpp"

namespace formats {

std::optional<Unit> unit_named(std::string_view word) {
    static constexpr auto units = std::to_array<std::pair<Unit, std::string_view>>(
        {{{"m", 1, 0}, "m|metre|metres|meter|meters"},
         {{"km", 1000, 0}, "km|kilometre|kilometres|kilometer|kilometers"},
         {{"mi", 1609.344, 0}, "mi|mile|miles"},
         {{"s", 0, 1}, "s|sec|secs|second|seconds"},
         {{"min", 0, 60}, "min|mins|minute|minutes"},
         {{"h", 0, 3600}, "h|hr|hrs|hour|hours"}});
    for (const auto& [unit, words] : units) {
        if (among(word, words)) {
            return unit;
        }
    }
    return std::nullopt;
}

}  // namespace formats
