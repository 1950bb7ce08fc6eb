#include "routing/files/time_units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text.hpp"
#include "formats/times.hpp"
#include "formats/units.hpp"

namespace routing {
namespace {

using formats::among;
using formats::in_quotes;

constexpr double seconds_in_day = 24 * 60 * 60;

// 0:10 is ten minutes, as spreadsheets take it. 10:00 may be that too.
double read_duration(const formats::Columns& columns, int row, int column) {
    const std::string& text = columns.table().text(row, column);
    const std::optional<double> minutes = formats::to_duration(text);
    if (!minutes) {
        columns.table().fail(
            row, column,
            fmt::format("{} is neither a number nor a duration such as 10 min or 0:10:00; if the "
                        "column holds no service times, {}",
                        in_quotes(text), columns.setting_with({{column, "none"}})));
    }
    const std::string& unit = columns.unit(column);
    if (std::ranges::count(text, ':') != 1 || among(unit, "h|h:mm|hh:mm")) {
        return *minutes;
    }
    if (among(unit, "m:ss|mm:ss")) {
        return *minutes / 60;
    }
    if (*minutes >= 120) {
        columns.table().fail(
            row, column,
            fmt::format("{} may be hours and minutes, or minutes and seconds; say which with {} "
                        "or {}",
                        in_quotes(text), columns.setting_with({{column, "service_time(h:mm)"}}),
                        columns.setting_with({{column, "service_time(m:ss)"}})));
    }
    return *minutes;
}

// pandas saves a duration in a workbook as a bare share of a day. Ten minutes, or 0.00694, make no
// sense as hours or as minutes.
bool counts_days(const formats::Table& table, int column) {
    bool tiny = false;
    for (int row = 0; row < table.rows(); ++row) {
        const std::string& text = table.text(row, column);
        const double number = text.empty() ? 0 : formats::to_number(text).value_or(1);
        if (number >= 1 || std::abs(std::remainder(number * 24 * 60, 0.5)) > 1e-6) {
            return false;
        }
        tiny = tiny || (number > 0 && number < 1.0 / 60);
    }
    return tiny;
}

}  // namespace

std::string TimeSettings::rival_unit(double service) const {
    if (seconds || service == 0 || !timed()) {
        return "";
    }
    if (service < 1 || (travel_seconds == 3600 && service <= 4)) {
        return "h";
    }
    return service >= (travel_seconds == 1 ? 60 : 300) ? "s" : "";
}

std::optional<double> seconds_per_unit(const formats::Columns& columns, int column) {
    const std::string& unit = columns.unit(column);
    if (unit.empty()) {
        return std::nullopt;
    }
    const double seconds = among(unit, "day|days") ? seconds_in_day : unit_of(unit).seconds;
    if (seconds == 0) {
        columns.table().fail(
            fmt::format("the column {}: the unit {} is unknown; give s, min or h, as with {}",
                        columns.mention(column), in_quotes(unit),
                        columns.setting_with({{column, columns.role(column) + "(min)"}})));
    }
    return seconds;
}

std::vector<double> read_service_column(const formats::Columns& columns,
                                        const std::vector<int>& depot_rows,
                                        const TimeSettings& settings) {
    const formats::Table& table = columns.table();
    const std::optional<int> column = columns.find("service_time");
    std::vector<double> minutes(table.rows());
    const bool days = column && columns.unit(*column).empty() && counts_days(table, *column);
    double largest_bare = 0;
    int largest_row = 0;
    for (int row = 0; column && row < table.rows(); ++row) {
        const std::string& text = table.text(row, *column);
        if (text.empty() && std::ranges::count(depot_rows, row) > 0) {
            continue;
        }
        if (!text.empty() && !formats::SpreadsheetNumbers::is_number(text)) {
            minutes[row] = read_duration(columns, row, *column);
        } else if (const double number = table.number(row, *column, 0); number > 0) {
            if (days) {
                minutes[row] = std::round(number * seconds_in_day) / 60;
                continue;
            }
            const std::optional<double> seconds = seconds_per_unit(columns, *column);
            if (!seconds && number > largest_bare) {
                largest_bare = number;
                largest_row = row;
            }
            minutes[row] = seconds ? number * *seconds / 60 : settings.minutes(number);
        }
    }
    if (const std::string rival = settings.rival_unit(largest_bare); column && !rival.empty()) {
        table.fail(largest_row, *column,
                   fmt::format("{0} may be in {1} or in min; say which with {2} or {3}, or for all "
                               "times without a unit with --set time_unit={1}",
                               in_quotes(table.text(largest_row, *column)), rival,
                               columns.setting_with({{*column, "service_time(" + rival + ")"}}),
                               columns.setting_with({{*column, "service_time(min)"}})));
    }
    return minutes;
}

}  // namespace routing
