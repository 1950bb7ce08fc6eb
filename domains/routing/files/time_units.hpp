// What a time that is written as a bare number counts: seconds, minutes or hours.
#pragma once

#include <optional>
#include <string>

#include "formats/columns.hpp"
#include "formats/units.hpp"

namespace routing {

// All zeros for a word that is no unit.
inline formats::Unit unit_of(std::string_view word) {
    return formats::unit_named(word).value_or(formats::Unit{});
}

// What the settings say of times before a table is read.
struct TimeSettings {
    std::optional<double> seconds;  // In the `time_unit`.
    double travel_seconds = 0;      // In the unit of the travel times, if they are given.
    bool has_speed = false;

    // If not, travel takes as long as the distance, and times have no unit.
    bool timed() const { return has_speed || travel_seconds > 0; }
    double minutes(double bare) const { return seconds ? bare * *seconds / 60 : bare; }
    // The unit other than minutes that the longest time at a stop may well be in, if none was
    // chosen.
    std::string rival_unit(double service) const;
};

// The seconds in the column's own unit. Empty if it has none; throws if it is unknown.
std::optional<double> seconds_per_unit(const formats::Columns& columns, int column);

// In minutes, with a blank for a depot as 0. All 0 without such a column.
std::vector<double> read_service_column(const formats::Columns& columns,
                                        const std::vector<int>& depot_rows,
                                        const TimeSettings& settings);

}  // namespace routing
