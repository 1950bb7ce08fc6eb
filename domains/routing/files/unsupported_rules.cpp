#include "routing/files/unsupported_rules.hpp"

#include <fmt/format.h>

#include <array>

#include "formats/text.hpp"
#include "formats/unused_columns.hpp"
#include "routing/files/amounts.hpp"

namespace routing {
namespace {

struct Unsupported {
    std::string_view words;  // Separated by '|'.
    std::string_view rule;
};

constexpr Unsupported breaks{"break|breaks|lunch|pause|pauses", "breaks"};
constexpr Unsupported reloading{"reload|reloads|reloading|refill|trips|multitrip",
                                "reloading on further trips"};
constexpr Unsupported pickups{"pickup|pickups|pick|pair|pairs|paired|backhaul|backhauls",
                              "pickups among the deliveries"};
constexpr Unsupported precedence{"predecessor|successor|precedence|precedes",
                                 "an order among stops"};

std::string unsupported(std::string_view rule) {
    return fmt::format("asks for {}, which Journeyman does not plan", rule);
}

// The first row that asks for something, of those that pass the test.
template <class Test>
std::optional<int> first_request(const formats::Table& table, int column, const Test& test) {
    for (int row = 0; row < table.rows(); ++row) {
        const std::string& cell = table.text(row, column);
        if (const std::string small = formats::lower(cell);
            !says_nothing(cell) && !formats::among(small, "0|0.0|no|n|false") && test(small)) {
            return row;
        }
    }
    return std::nullopt;
}

void refuse_column(const formats::Columns& columns, int column, std::optional<int> row,
                   std::string_view rule) {
    if (row) {
        columns.table().fail(*row, column,
                             fmt::format("this {}. To plan without it: {}", unsupported(rule),
                                         columns.setting_with({{column, "none"}})));
    }
}

void refuse_heading(const formats::Columns& columns, int column, const Unsupported& asked) {
    const formats::Heading& heading = columns.table().headings()[column];
    if (formats::has_word(heading, asked.words) &&
        !formats::has_word(heading, "note|notes|comment|comments|instructions|list")) {
        refuse_column(columns, column,
                      first_request(columns.table(), column, [](auto&) { return true; }),
                      asked.rule);
    }
}

}  // namespace

void refuse_unsupported_stop_rules(const formats::Columns& columns) {
    for (int column = 0; column < columns.size(); ++column) {
        if (!columns.role(column).empty() || columns.settled(column)) {
            continue;
        }
        for (const Unsupported& asked : {breaks, reloading, precedence}) {
            refuse_heading(columns, column, asked);
        }
        // Without demands, it may be the load of a round of collections.
        if (columns.find("demand") || !formats::may_hold_amounts(columns.table(), column) ||
            formats::has_word(columns.table().headings()[column], "pair|paired")) {
            refuse_heading(columns, column, pickups);
        }
        const auto holding = [&](std::string_view words) {
            return first_request(columns.table(), column, [&](const std::string& cell) {
                return formats::among(cell, words);
            });
        };
        // Pickups alone are planned as deliveries are.
        if (holding("delivery|deliver|dropoff|drop-off|drop off|drop")) {
            refuse_column(columns, column, holding("pickup|pick-up|pick up|collection|collect"),
                          pickups.rule);
        }
        refuse_column(columns, column, holding("break|lunch break"), breaks.rule);
        refuse_column(columns, column, holding("reload|reloading"), reloading.rule);
    }
}

void refuse_unsupported_fleet_rules(const formats::Columns& columns) {
    constexpr Unsupported speeds{"speed|profile", "a speed for each vehicle"};
    constexpr Unsupported most_stops{
        "stops|tasks|jobs|drops",
        "a limit on the stops, other than by a demand_stops of 1 each and a capacity_stops"};
    for (int column = 0; column < columns.size(); ++column) {
        const formats::Heading& heading = columns.table().headings()[column];
        if (columns.settled(column)) {
            continue;
        }
        if (formats::has_word(heading, "cost|rate|wage|pay|price")) {
            refuse_heading(columns, column,
                           {"hour|hours|hourly|h|hr|min|minute|s|second|time|duration|overtime",
                            "a cost for time"});
        }
        if (columns.role(column).empty() && !formats::has_word(heading, "capacity")) {
            for (const Unsupported& asked :
                 {breaks, {"rest", breaks.rule}, reloading, speeds, most_stops}) {
                refuse_heading(columns, column, asked);
            }
        }
    }
}

void refuse_unsupported_sheets(std::string_view file_name, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        for (const Unsupported& asked : {breaks, reloading, pickups, {"shipments", pickups.rule}}) {
            if (formats::has_word(formats::Heading(name), asked.words)) {
                throw jm::BadInput(fmt::format(
                    "{}: the sheet {} {}. To plan without it: --set 'sheets={}=none'", file_name,
                    formats::in_quotes(name), unsupported(asked.rule), name));
            }
        }
    }
}

void refuse_unsupported_keywords(const formats::Tsplib& file) {
    constexpr auto keywords = std::to_array<Unsupported>(
        {{"VEHICLES_RELOAD_DEPOT_SECTION|VEHICLES_MAX_RELOADS|VEHICLES_MAX_RELOADS_SECTION",
          reloading.rule},
         {"BREAK_SECTION|VEHICLES_BREAK_SECTION", breaks.rule},
         {"PICKUP_AND_DELIVERY_SECTION|PICKUP_SECTION|BACKHAUL_SECTION", pickups.rule},
         {"RELEASE_TIME_SECTION", "goods that are released during the day"},
         {"MUTUALLY_EXCLUSIVE_GROUP_SECTION", "one stop out of each group"},
         {"VEHICLES_UNIT_DURATION_COST|VEHICLES_UNIT_DURATION_COST_SECTION", "a cost for time"}});
    for (const auto& [words, rule] : keywords) {
        for (const std::string& keyword : jm::split(words)) {
            if (file.has(keyword)) {
                file.fail(keyword, fmt::format("{} {}", keyword, unsupported(rule)));
            }
        }
    }
}

}  // namespace routing
