#include "formats/cell_format.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

#include "formats/text.hpp"

namespace formats {
namespace {

// Without the noise that a spreadsheet's arithmetic leaves, as in 0.30000000000000004.
std::string number_text(double value) {
    std::string exact = fmt::to_string(value);
    std::string shown = fmt::format("{:.15g}", value);
    return shown.size() + 5 < exact.size() ? std::move(shown) : std::move(exact);
}

}  // namespace

CellFormat::CellFormat(std::string_view code) {
    std::string symbols;
    const std::string small = lower(code);
    for (std::size_t at = 0; at < small.size() && small[at] != ';'; ++at) {
        const char c = small[at];
        if (c == '"' || c == '[') {
            const std::size_t end = std::min(small.find(c == '[' ? ']' : c, at + 1), small.size());
            elapsed_ = elapsed_ ||
                       (c == '[' && among(small.substr(at + 1, end - at - 1), "h|hh|m|mm|s|ss"));
            at = end;
        } else if (c == '\\' || c == '_' || c == '*') {
            ++at;
        } else {
            symbols += c;
        }
    }
    const auto has = [&](const char* any) { return symbols.find_first_of(any) != symbols.npos; };
    if (symbols.find("general") != symbols.npos || has("#?") || (has("0") && !has(":"))) {
        digits_ = symbols.find_first_not_of('0') == symbols.npos && symbols.size() < 20
                      ? symbols.size()
                      : 0;
        return;
    }
    seconds_ = has("s") || (elapsed_ && !has("m"));
    time_ = has("h") || seconds_ || elapsed_;
    date_ = has("dy") || (has("m") && !time_);
}

CellFormat CellFormat::built_in(int number) {
    const auto within = [&](int first, int last) { return number >= first && number <= last; };
    return CellFormat(number == 22                                         ? "d h:mm"
                      : number == 46                                       ? "[h]:mm:ss"
                      : number == 18 || number == 20 || number == 32       ? "h:mm"
                      : within(19, 21) || within(33, 35) || within(45, 47) ? "h:mm:ss"
                      : within(14, 17) || within(27, 36) || within(50, 58) ? "d"
                                                                           : "general");
}

std::string CellFormat::text(double value, bool from_1904) const {
    constexpr double year_10000 = 2'958'466;
    if ((!date_ && !time_) || value < 0 || value >= year_10000) {
        const bool padded = digits_ > 1 && value >= 0 && value == std::floor(value);
        return padded ? fmt::format("{:0{}.0f}", value, digits_) : number_text(value);
    }
    constexpr long long day = 24 * 60 * 60;
    const long long total = std::llround(value * day);
    const auto clock = [&](long long seconds) {
        return fmt::format("{:02}:{:02}", seconds / 3600, seconds / 60 % 60) +
               (seconds_ || seconds % 60 != 0 ? fmt::format(":{:02}", seconds % 60) : "");
    };
    // A day of the count's first year is no date, but what 25:00 is held as.
    if (elapsed_ || total < 366 * day) {
        return clock(total);
    }
    namespace chrono = std::chrono;
    const chrono::sys_days origin =
        from_1904 ? chrono::year(1904) / 1 / 1 : chrono::year(1899) / 12 / 30;
    const chrono::year_month_day date = origin + chrono::days(total / day);
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day())) +
           (time_ || total % day != 0 ? " " + clock(total % day) : "");
}

}  // namespace formats
