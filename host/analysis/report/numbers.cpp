#include "report/numbers.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace journeyman {

Json rounded(double number, int digits) {
    if (!std::isfinite(number)) {
        return nullptr;
    }
    std::array<char, 40> text{};
    const char* end =
        std::to_chars(text.begin(), text.end(), number, std::chars_format::general, digits).ptr;
    std::from_chars(text.data(), end, number);
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json rounded(std::span<const double> numbers, int digits) {
    Json list = Json::array();
    for (const double number : numbers) {
        list.push_back(rounded(number, digits));
    }
    return list;
}

}  // namespace journeyman
