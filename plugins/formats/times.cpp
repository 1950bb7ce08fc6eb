#include "formats/times.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <string>

#include "formats/spreadsheet_numbers.hpp"
#include "formats/text.hpp"
#include "formats/units.hpp"

namespace formats {
namespace {

constexpr std::size_t longest_time_text = 80;

// Each function removes what it reads from the start of `text`, and nothing if it fails.
bool take(std::string_view& text, std::string_view prefix) {
    const bool found = text.starts_with(prefix);
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

std::string_view take_any(std::string_view& text, std::string_view characters) {
    const std::string_view run = text.substr(0, text.find_first_not_of(characters));
    text.remove_prefix(run.size());
    return run;
}

std::string_view take_letters(std::string_view& text) {
    return take_any(text, "abcdefghijklmnopqrstuvwxyz");
}

std::optional<int> take_digits(std::string_view& text, std::size_t fewest, std::size_t most) {
    std::string_view rest = text;
    const std::string_view digits = take_any(rest, "0123456789");
    if (digits.size() < fewest || digits.size() > most) {
        return std::nullopt;
    }
    text = rest;
    return to_integer(digits);
}

// The minutes or seconds that follow a mark.
std::optional<int> take_sixtieths(std::string_view& text, std::string_view mark) {
    std::string_view rest = text;
    const std::optional<int> value = take(rest, mark) ? take_digits(rest, 2, 2) : std::nullopt;
    if (!value || *value > 59) {
        return std::nullopt;
    }
    text = rest;
    return value;
}

std::optional<int> month_named(std::string_view word) {
    static constexpr auto months = std::to_array<std::string_view>(
        {"january", "february", "march", "april", "may", "june", "july", "august", "september",
         "october", "november", "december"});
    for (int month = 0; month < 12 && word.size() >= 3; ++month) {
        if (months[month].starts_with(word)) {
            return month + 1;
        }
    }
    return std::nullopt;
}

std::optional<Date> take_date(std::string_view& text) {
    std::string_view rest = text;
    std::array<int, 3> parts{};
    int named = -1;
    std::string_view mark;
    for (int at = 0; at < 3; ++at) {
        if (at > 0) {
            mark = take_any(rest, " ,-./");
        }
        std::optional<int> part = take_digits(rest, 1, 4);
        if (!part) {
            part = month_named(take_letters(rest));
            named = at;
        }
        if (!part || (at > 0 && named < 0 && (mark.size() != 1 || mark == " " || mark == ",")) ||
            (at == 1 && named < 0 && !rest.starts_with(mark))) {
            return std::nullopt;
        }
        parts[at] = *part;
    }
    const auto [first, second, third] = parts;
    // Without a year in full, 9.10.15 is a time of day and 12-10-15 could be anything.
    const bool short_year = third < 100 && (mark == "/" || named >= 0 || rest.starts_with(' '));
    const int year = short_year ? 2000 + third : third;
    const Date date = first > 1900                ? Date{first, second, third}
                      : named == 0                ? Date{year, first, second}
                      : named == 1 || mark == "." ? Date{year, second, first}
                                                  : Date{year, first, second, true};
    if (named == 2 || date.year < 1900 || (!date.days(false) && !date.days(true))) {
        return std::nullopt;
    }
    text = rest;
    return date;
}

// Hours, minutes and perhaps seconds, in minutes.
std::optional<double> take_colon_time(std::string_view& text) {
    std::string_view rest = text;
    const std::optional<int> hours = take_digits(rest, 1, 6);
    const std::optional<int> minutes = take_sixtieths(rest, ":");
    if (!hours || !minutes) {
        return std::nullopt;
    }
    const std::optional<int> seconds = take_sixtieths(rest, ":");
    if (seconds && take(rest, ".")) {
        take_any(rest, "0123456789");
    }
    text = rest;
    return 60.0 * *hours + *minutes + seconds.value_or(0) / 60.0;
}

std::optional<int> take_zone(std::string_view& text) {
    take_any(text, " ");
    if (take(text, "z") || take(text, "utc")) {
        return 0;
    }
    std::string_view rest = text;
    const int sign = take(rest, "+") ? 1 : take(rest, "-") ? -1 : 0;
    const std::optional<double> offset = to_time_of_day(rest);
    const std::optional<double> minutes = offset ? offset : take_colon_time(rest);
    if (sign == 0 || !minutes) {
        return std::nullopt;
    }
    text = offset ? "" : rest;
    return sign * static_cast<int>(*minutes);
}

// Reads all of `text`. After a date, a bare number is a time of day.
bool read_time_of_day(std::string_view text, Moment& moment) {
    const std::string_view whole = text;
    moment.minutes = take_colon_time(text);
    bool marked = moment.minutes || moment.date;
    if (!moment.minutes) {
        moment.minutes = to_time_of_day(take_any(text, "0123456789."));
        if (const auto minutes = take_sixtieths(text, "h"); minutes && moment.minutes) {
            *moment.minutes += *minutes;
            marked = true;
        }
    }
    if (!moment.minutes) {
        return false;
    }
    take_any(text, " ");
    const bool afternoon = take(text, "pm") || take(text, "p.m.");
    moment.twelve_hour = afternoon || take(text, "am") || take(text, "a.m.");
    if (moment.twelve_hour) {
        if (*moment.minutes < 60 || *moment.minutes >= 13 * 60) {
            return false;
        }
        *moment.minutes += (afternoon ? 720 : 0) - (*moment.minutes >= 720 ? 720 : 0);
    }
    // 9.30 h could be decimal hours.
    const bool hours = (marked || whole.find('.') == std::string_view::npos) && take(text, "h");
    marked = marked || moment.twelve_hour || hours || take(text, "uhr");
    take(text, "uhr");
    moment.zone = moment.date ? take_zone(text) : std::nullopt;
    return marked && text.empty();
}

}  // namespace

std::optional<int> Date::days(bool day_first) const {
    const bool swapped = either_order && day_first;
    const auto date = std::chrono::year(year) / (swapped ? day : month) / (swapped ? month : day);
    if (month > 31 || day > 31 || !date.ok()) {
        return std::nullopt;
    }
    return static_cast<int>(std::chrono::sys_days(date).time_since_epoch().count());
}

std::optional<Moment> to_moment(std::string_view written) {
    if (written.size() > longest_time_text) {
        return std::nullopt;
    }
    const std::string plain = folded(written);
    std::string_view text = plain;
    Moment moment;
    moment.date = take_date(text);
    if (moment.date && text.empty()) {
        return moment;
    }
    if (moment.date && take_any(text, " ,t").empty()) {
        return std::nullopt;
    }
    return read_time_of_day(text, moment) ? std::optional(moment) : std::nullopt;
}

std::optional<double> to_time_of_day(std::string_view number) {
    std::optional<int> hours = take_digits(number, 1, 2);
    std::optional<int> minutes = 0;
    if (!hours) {
        const int both = take_digits(number, 3, 4).value_or(99);
        hours = both / 100;
        minutes = both % 100;
    } else if (!number.empty()) {
        // A spreadsheet saves 9.30 as 9.3.
        const std::string padded = std::string(number) + (number.size() == 2 ? "0" : "");
        std::string_view rest = padded;
        minutes = take_sixtieths(rest, rest.starts_with(',') ? "," : ".");
        number.remove_prefix(number.size() - std::min(number.size(), rest.size()));
    }
    if (!minutes || *minutes > 59 || !number.empty()) {
        return std::nullopt;
    }
    return 60.0 * *hours + *minutes;
}

bool has_padded_hour(std::string_view number) {
    return number.size() > 1 && number.size() != 3 && number[0] == '0' && is_digit(number[1]) &&
           to_time_of_day(number);
}

std::optional<std::pair<std::string_view, std::string_view>> to_range(std::string_view text) {
    if (text.size() > longest_time_text) {
        return std::nullopt;
    }
    const std::string small = lower(text);
    std::string_view rest = small;
    const std::string_view word = take_letters(rest);
    const std::string_view tail = trim(text.substr(word.size()));
    if (among(word, "before|by|until") && to_moment(tail)) {
        return std::pair(std::string_view(), tail);
    }
    if (among(word, "after|from") && to_moment(tail)) {
        return std::pair(tail, std::string_view());
    }
    if (among(word, "from|between|von|van|de")) {
        return to_range(tail);
    }
    const auto fits = [](std::string_view end, std::string_view other) {
        if (end.empty()) {
            return other.empty() || to_moment(other);
        }
        return (is_digit(end.front()) && SpreadsheetNumbers::is_number(end)) || to_moment(end);
    };
    for (const std::string_view dash :
         {" to ", " and ", " until ", " till ", " bis ", " tot ", " a ", " \u00E0 ", "\u2013",
          "\u2014", "\u2212", "~", "/", "-"}) {
        for (std::size_t at = 0; (at = small.find(dash, at)) != std::string::npos; ++at) {
            const std::string_view from = trim(text.substr(0, at));
            const std::string_view to = trim(text.substr(at + dash.size()));
            if (fits(from, to) && fits(to, from)) {
                return std::pair(from, to);
            }
        }
    }
    return std::nullopt;
}

std::optional<double> to_duration(std::string_view written) {
    const std::string plain = written.size() > longest_time_text ? "" : folded(written);
    std::string_view text = plain;
    take(text, "pt");
    std::optional<double> total;
    for (double last = jm::infinity; !text.empty(); take_any(text, " .")) {
        if (const std::optional<double> minutes = take_colon_time(text)) {
            return text.empty() ? std::optional(total.value_or(0) + *minutes) : std::nullopt;
        }
        const auto amount = SpreadsheetNumbers::read_ungrouped(take_any(text, "0123456789.,"));
        take_any(text, " ");
        const std::string_view word = take_letters(text);
        const double seconds = word == "m" || (word.empty() && last == 3600) ? 60
                               : among(word, "day|days")
                                   ? 86400
                                   : unit_named(word).value_or(Unit{}).seconds;
        if (!amount || seconds == 0 || seconds >= last) {
            return std::nullopt;
        }
        total = total.value_or(0) + *amount * seconds / 60;
        last = seconds;
    }
    return total;
}

}  // namespace formats
