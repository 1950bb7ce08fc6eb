// Times of day, dates and durations, as people and spreadsheets write them.
#pragma once

#include <optional>
#include <string_view>
#include <utility>

namespace formats {

struct Date {
    int year = 0;
    int month = 0;
    int day = 0;
    bool either_order = false;  // Written as 3/4/2025, and held as if the month came first.

    bool operator==(const Date&) const = default;
    // Since 1970. Empty if there is no such day.
    std::optional<int> days(bool day_first) const;
};

// A date, a time of day, or both.
struct Moment {
    std::optional<Date> date;
    std::optional<double> minutes;  // After midnight. Hours past 24 are of later days.
    bool twelve_hour = false;       // Marked as am or pm.
    std::optional<int> zone;        // Minutes ahead of UTC.
};

// From 8:30, 08:30:15, 8.30 pm, 8 pm or 8h30, after a date or not. A bare number is no moment.
std::optional<Moment> to_moment(std::string_view text);

// Minutes after midnight, from a bare number that is meant as a time of day: 930, 9.30 or 9.
std::optional<double> to_time_of_day(std::string_view number);
// Whether a bare number has the leading zero of a time of day, as 0930 and 09.30 have.
bool has_padded_hour(std::string_view number);

// The two ends of a range such as 8:00-12:30. Each is a moment or a number; an open end is empty.
std::optional<std::pair<std::string_view, std::string_view>> to_range(std::string_view text);

// Minutes, from 10 min, 1 h 30 min, PT10M, 00:10:00 or 0:10. A bare number is no duration.
std::optional<double> to_duration(std::string_view text);

}  // namespace formats
