#include "report/numbers.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace journeyman {

std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    for (std::size_t at = 0; (at = text.find_first_not_of("[], \n", at)) < text.size();) {
        double number = 0;
        const auto [end, error] = std::from_chars(text.begin() + at, text.end(), number);
        if (error != std::errc() || !std::isfinite(number)) {
            break;
        }
        numbers.push_back(number);
        at = end - text.begin();
    }
    return numbers;
}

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
