#include "routing/files/fleet_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/text.hpp"
#include "formats/times.hpp"
#include "formats/units.hpp"
#include "formats/unused_columns.hpp"
#include "routing/files/load_columns.hpp"
#include "routing/files/unsupported_rules.hpp"

namespace routing {
namespace {

using formats::among;
using formats::has_word;
using formats::in_quotes;

const std::vector<formats::Role>& fleet_roles() {
    static const std::vector<formats::Role> roles{
        {"name",
         "name|vehicle|vehicle_name|driver|driver_name|contractor|van|kind|vehicle_type|type|id|"
         "vehicle_id",
         true},
        {"count",
         "count|quantity|qty|vehicles|available|num_available|number_available|"
         "number_of_vehicles|how_many"},
        {"capacity", "capacity", true, true},
        {"start", "start|start_depot|start_location|start_stop|start_at|starts_at|depot|base"},
        {"end", "end|end_depot|end_location|end_stop|end_at|ends_at|finish"},
        {"shift_start",
         "shift_start|shift_from|shift_begin|start_time|ready|tw_early|available_from"},
        {"shift_end", "shift_end|shift_to|shift_until|end_time|due|tw_late|available_until"},
        {"shift", "shift|working_hours|time_window"},
        {"max_duration", "max_duration|max_time|max_working_time|maximum_duration"},
        {"max_length", "max_length|max_distance|maximum_distance|range"},
        {"fixed_cost", "fixed_cost|fixed_costs|fixed|day_rate|daily_rate|cost_per_day"},
        {"distance_cost",
         "distance_cost|unit_distance_cost|variable_cost|cost_per_distance|"
         "cost_per_mile|rate_per_mile|cost/km|cost/mile|km_cost|km_rate"},
        {"skills", "skills|skill|capabilities|equipment"}};
    return roles;
}

bool is_fleet_key(std::string_view key) {
    return key.starts_with("capacity_") ||
           std::ranges::any_of(fleet_roles(),
                               [&](const formats::Role& role) { return among(key, role.keys); });
}

// Whatever such a column holds, it is about what a vehicle may do or costs.
bool names_rule(const formats::Heading& heading) {
    return has_word(heading,
                    "skill|skills|availability|available|status|hours|shift|rate|cost|start|end");
}

// Such a column says who or what a vehicle is, and asks nothing of a plan. A bare "Number" may be a
// count.
bool describes_vehicle(const formats::Heading& heading) {
    return !has_word(heading, "max|maximum|min|limit") && !names_rule(heading) &&
           heading.key != "number" &&
           (formats::is_identifier(heading) || among(heading.key, "driver|company") ||
            has_word(heading,
                     "name|phone|telephone|tel|mobile|email|mail|plate|"
                     "registration|reg|licence|license|vin|make|model|year|colour|color|"
                     "note|notes|comment|comments|remarks|description|unnamed"));
}

}  // namespace

int fit_of_fleet(const formats::Heading& name, jm::File first_rows) {
    const std::vector<std::string> keys = formats::table_keys(first_rows, is_fleet_key);
    const auto has = [&](std::string_view any) {
        return std::ranges::any_of(keys, [&](const std::string& key) { return among(key, any); });
    };
    const bool plain =
        has("shift_start|shift_end|shift|fixed_cost|distance_cost|max_duration|payload|day_rate|"
            "daily_rate|cost_per_day|cost_per_mile|working_hours|max_working_time") ||
        std::ranges::any_of(keys, [](auto& key) { return is_load_role(key, "capacity"); });
    const bool named = has_word(name,
                                "fleet|vehicle|vehicles|vans|trucks|lorries|drivers|"
                                "contractors|couriers");
    const bool stops = has("demand|x|lat|latitude") && !named;
    return stops ? 0 : (plain ? 2 : 0) + (named ? 1 : 0) + (name.key == "fleet" ? 1 : 0);
}

FleetTable::FleetTable(jm::File file, const jm::Settings& settings)
    : columns_(file, {.roles = fleet_roles(),
                      .setting = settings.string("fleet_columns"),
                      .expected = "a column name, and others such as count and capacity",
                      .instance = "",
                      .parameter = "fleet_columns"}),
      table_(columns_.table()) {
    if (!columns_.find("name")) {
        table_.fail(fmt::format(
            "a fleet needs a column name; --set fleet_columns=HEADING=name gives that role to any "
            "of its columns: {}",
            formats::list_headings(table_)));
    }
    if (table_.rows() > max_kinds) {
        table_.fail(fmt::format("the fleet has {} rows; the limit is {} kinds of vehicle",
                                table_.rows(), max_kinds));
    }
    refuse_unsupported_fleet_rules(columns_);
    find_further_columns();
}

// Those whose role depends on their unit, as that of "Max (kg)" and "Max (h)" does.
void FleetTable::find_further_columns() {
    for (int column = 0; column < columns_.size(); ++column) {
        const formats::Heading& heading = table_.headings()[column];
        if (!columns_.role(column).empty() || columns_.settled(column)) {
            continue;
        }
        const formats::Unit unit = unit_of(heading.unit);
        std::string role;
        if (heading.key == "max" && !unit.symbol.empty()) {
            role = unit.seconds > 0 ? "max_duration" : "max_length";
        } else if (among(heading.key, "cost_per|rate_per|price_per|per") && unit.metres > 0) {
            role = "distance_cost";
        } else if (has_word(heading, "capacity|payload") ||
                   among(heading.key,
                         "max_weight|max_volume|max_load|max_pallets|weight|volume|pallets") ||
                   (heading.key == "max" && formats::is_load_unit(heading.unit))) {
            role = "capacity_" + (heading.unit.empty() ? heading.key : heading.unit);
        }
        if (!role.empty() && !columns_.find(role)) {
            columns_.assign(role, column);
        }
    }
}

// Any column of numbers, times, answers or places may state a rule.
void FleetTable::refuse_unused_columns(const FindStop& find) const {
    for (int column = 0; column < columns_.size(); ++column) {
        const formats::Heading& heading = table_.headings()[column];
        if (!columns_.role(column).empty() || columns_.settled(column) || heading.text.empty() ||
            describes_vehicle(heading)) {
            continue;
        }
        const bool place = has_word(heading, "home|address|lat|latitude|lon|lng|longitude|x|y") &&
                           !columns_.find("end");
        for (int row = 0; row < table_.rows(); ++row) {
            const std::string& text = table_.text(row, column);
            std::string_view words = text;
            if (says_nothing(text) ||
                !(place || names_rule(heading) ||
                  formats::SpreadsheetNumbers::is_number(formats::take_token(words)) ||
                  formats::to_moment(text) || formats::to_range(text) ||
                  formats::to_duration(text) ||
                  among(formats::lower(text), "yes|no|y|n|x|true|false") || find(text) ||
                  text.starts_with('$') || text.starts_with("\u20AC") ||
                  text.starts_with("\u00A3"))) {
                continue;
            }
            table_.fail(fmt::format(
                "the column {} has no role, so the plan would ignore it.{}\n  To use it: {}, with "
                "one of count, capacity, capacity_X, start, end, shift_start, shift_end, shift, "
                "max_duration, max_length, fixed_cost, distance_cost and skills\n  To set it "
                "aside: {}",
                columns_.mention(column),
                place ? " A place where vehicles start or end is a row among the stops, which the "
                        "columns start and end name."
                      : "",
                columns_.setting_with({{column, "ROLE"}}),
                columns_.setting_with({{column, "none"}})));
        }
    }
}

std::string_view FleetTable::cell(int row, std::string_view role) const {
    const std::optional<int> column = columns_.find(role);
    return column ? std::string_view(table_.text(row, *column)) : "";
}

Amounts FleetTable::amounts(std::string_view role, std::string_view blanks) const {
    const std::optional<int> column = columns_.find(role);
    if (column && role.ends_with("_cost")) {
        const std::string written =
            columns_.settled(*column) ? columns_.unit(*column) : table_.headings()[*column].text;
        if (written.find("100") != std::string::npos ||
            has_word(formats::Heading(written + " " + columns_.unit(*column)),
                     "p|pence|ct|cent|cents")) {
            table_.fail(
                fmt::format("the column {} has a scale in its heading; give costs in whole units "
                            "of one currency, for one unit of distance",
                            columns_.mention(*column)));
        }
    }
    return column ? read_amounts(columns_, *column, blanks)
                  : Amounts{std::vector<std::optional<double>>(table_.rows()), ""};
}

std::vector<std::string> FleetTable::read_names() const {
    const int column = *columns_.find("name");
    std::vector<std::string> names(table_.rows());
    for (int row = 0; row < table_.rows(); ++row) {
        names[row] = table_.text(row, column);
    }
    const formats::NameIndex index(names);
    for (int row = 0; row < table_.rows(); ++row) {
        if (names[row].empty()) {
            table_.fail(row, column, "the value is missing");
        }
        if (const int first = *index.find(names[row]); first != row) {
            table_.fail(row, column,
                        fmt::format("{} is repeated from line {}; give each row its own name, and "
                                    "vehicles that are alike one row with their count",
                                    in_quotes(names[row]), table_.line(first)));
        }
        if (row > 0 && among(formats::lower(names[row]), "total|totals|grand total|sum")) {
            table_.fail(row, column, "this row is the sum of the others; delete it");
        }
    }
    const auto filled = [this](int row) {
        int cells = 0;
        for (int other = 0; other < columns_.size(); ++other) {
            cells += table_.text(row, other).empty() ? 0 : 1;
        }
        return cells;
    };
    if (const int last = table_.rows() - 1; filled(last) == 1 && filled(0) > 2) {
        table_.fail(
            last, column,
            "this row may be a note below the table; delete it, or give the vehicle a count");
    }
    return names;
}

int FleetTable::read_count(int row) const {
    const std::string text = formats::lower(cell(row, "count"));
    if (among(text, "yes|y|true|no|n|false")) {
        return among(text, "yes|y|true") ? 1 : 0;
    }
    if (text.empty() || among(text, "inf|unlimited|no limit|any|\u221E")) {
        return text.empty() ? 1 : unlimited_count;
    }
    const int column = *columns_.find("count");
    const double count = table_.number(row, column, 0);
    if (count != std::floor(count)) {
        table_.fail(row, column, in_quotes(text) + " is not a whole number");
    }
    return static_cast<int>(std::min<double>(count, unlimited_count));
}

int FleetTable::read_place(int row, std::string_view role, const FindStop& find) const {
    const std::string_view text = cell(row, role);
    if (const std::optional<int> stop = text.empty() ? std::nullopt : find(text)) {
        return *stop;
    }
    const std::string word = formats::lower(text);
    if (role == "end" && among(word, "open|anywhere|last stop|no return")) {
        return open_end;
    }
    if (role == "end" && among(word, "start|same|return|back")) {
        return read_place(row, "start", find);
    }
    if (word == "depot" || (says_nothing(text) && word != "none")) {
        return word == "depot" || role == "start" ? main_depot : usual_end;
    }
    const int column = *columns_.find(role);
    table_.fail(
        row, column,
        formats::to_moment(text)
            ? fmt::format("{} is a time, but this column names a stop; for the shift, {}",
                          in_quotes(text),
                          columns_.setting_with({{column, fmt::format("shift_{}", role)}}))
            : fmt::format("no stop is named {}; a place where vehicles {} needs a row among "
                          "the stops{}",
                          in_quotes(text), role,
                          role == "end" ? ", and open ends a route at its last stop" : ""));
}

// In minutes.
std::vector<std::optional<double>> FleetTable::read_durations(const TimeSettings& times) const {
    std::vector<std::optional<double>> minutes(table_.rows());
    const std::optional<int> column = columns_.find("max_duration");
    for (int row = 0; column && row < table_.rows(); ++row) {
        const std::string& text = table_.text(row, *column);
        if (text.empty() || among(formats::lower(text), no_limit_words)) {
            continue;
        }
        if (!formats::SpreadsheetNumbers::is_number(text)) {
            minutes[row] = formats::to_duration(text);
            if (!minutes[row]) {
                table_.fail(
                    row, *column,
                    in_quotes(text) + " is neither a number nor a duration such as 8 h or 7:30");
            }
            continue;
        }
        const double number = table_.number(row, *column, 0);
        const std::optional<double> seconds = seconds_per_unit(columns_, *column);
        const char* rival = number > 0 && number < 1 ? "days"
                            : number <= 16 || (times.travel_seconds == 3600 && number <= 24) ? "h"
                            : times.travel_seconds == 1 && number > 24 * 60 ? "s"
                                                                            : nullptr;
        if (!seconds && !times.seconds && times.timed() && rival != nullptr) {
            table_.fail(
                row, *column,
                fmt::format(
                    "{} may be in {} or in min; say which with {} or {}", in_quotes(text), rival,
                    columns_.setting_with({{*column, fmt::format("max_duration({})", rival)}}),
                    columns_.setting_with({{*column, "max_duration(min)"}})));
        }
        minutes[row] = seconds ? number * *seconds / 60 : times.minutes(number);
    }
    return minutes;
}

// In the unit of length that the column names. Zero if it names none.
double FleetTable::metres_of(std::string_view role, const Amounts& read) const {
    const std::optional<int> column = columns_.find(role);
    if (!column) {
        return 0;
    }
    const formats::Heading all(fmt::format("{} {} {}", read.unit, columns_.unit(*column),
                                           table_.headings()[*column].text));
    return has_word(all, "km|kilometre|kilometres|kilometer|kilometers") ? 1000
           : has_word(all, "mi|mile|miles")               ? formats::unit_named("mi")->metres
           : has_word(all, "m|metre|metres|meter|meters") ? 1
                                                          : 0;
}

void FleetTable::read(const FindStop& find, const TimeSettings& times, RawInstance& source) const {
    refuse_unused_columns(find);
    const std::vector<std::string> names = read_names();
    const std::vector<std::optional<double>> durations = read_durations(times);
    const Amounts lengths = amounts("max_length", no_limit_words);
    const Amounts fixed_costs = amounts("fixed_cost", "-|n/a|nan|none");
    const Amounts distance_costs = amounts("distance_cost", "-|n/a|nan");
    source.fleet.resize(table_.rows());
    source.metadata.fleet.resize(table_.rows());
    bool has_yes = false;
    for (int row = 0; row < table_.rows(); ++row) {
        has_yes = has_yes || among(formats::lower(cell(row, "count")), "yes|y|true");
    }
    for (int row = 0; row < table_.rows(); ++row) {
        if (has_yes && cell(row, "count").empty()) {
            table_.fail(row, *columns_.find("count"),
                        "beside a yes, a blank may mean no; write yes or no");
        }
        source.metadata.fleet[row] = {names[row]};
        source.fleet[row] = {.count = read_count(row),
                             .fixed_cost = fixed_costs.values[row],
                             .distance_cost = distance_costs.values[row],
                             .start = read_place(row, "start", find),
                             .end = read_place(row, "end", find),
                             .max_length = lengths.values[row],
                             .max_duration = durations[row]};
    }
    source.fleet_file = table_.file_name();
    source.metres_in_max_length = metres_of("max_length", lengths);
    source.metres_in_distance_cost = metres_of("distance_cost", distance_costs);
    source.metadata.fleet_columns = columns_.roles();
}

void FleetTable::add_capacities(std::optional<int> column, std::string_view unit,
                                RawInstance& source) const {
    const Amounts read =
        column ? read_amounts(columns_, *column, no_limit_words) : amounts("none", "");
    if (units_differ(read.unit, unit) && formats::is_load_unit(read.unit) &&
        formats::is_load_unit(unit)) {
        table_.fail(fmt::format("the column {} is in {}, but its demands are in {}; convert one",
                                columns_.mention(*column), read.unit, unit));
    }
    for (int row = 0; row < table_.rows(); ++row) {
        const bool no_limit =
            column && !read.values[row] && !says_nothing(table_.text(row, *column));
        source.fleet[row].capacities.push_back(no_limit ? unlimited : read.values[row]);
    }
}

}  // namespace routing
