#include "store/stored_numbers.hpp"

#include <charconv>
#include <cmath>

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

}  // namespace journeyman
