#include "store/stored_numbers.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include "common/errors.hpp"

namespace journeyman {

bool read_stored_numbers(std::string_view text, std::vector<double>& numbers) {
    for (std::size_t at = 0; (at = text.find_first_not_of("[], \n", at)) < text.size();) {
        double number = 0;
        const auto [end, error] = std::from_chars(text.begin() + at, text.end(), number);
        if (error != std::errc() || !std::isfinite(number)) {
            return false;
        }
        numbers.push_back(number);
        at = end - text.begin();
    }
    return true;
}

std::vector<double> stored_numbers(const Database& database, std::int64_t run,
                                   std::string_view text, std::size_t width) {
    std::vector<double> numbers;
    if (!read_stored_numbers(text, numbers) || numbers.size() % width != 0) {
        refuse_damaged(database, run, "a list of its numbers cannot be read");
    }
    return numbers;
}

void refuse_damaged(const Database& database, std::int64_t run, std::string_view cause) {
    throw BadInput(fmt::format("{}: run {} is damaged: {}", database.path(), run, cause));
}

}  // namespace journeyman
