#include "routing/files/stop_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/coordinate_keys.hpp"
#include "formats/text.hpp"
#include "formats/total_row.hpp"
#include "formats/units.hpp"
#include "formats/unused_columns.hpp"
#include "routing/files/depot_row.hpp"
#include "routing/files/window_columns.hpp"

namespace routing {
namespace {

using formats::among;
using formats::in_quotes;
using formats::Role;

constexpr const char* name_keys =
    "name|stop_name|customer_name|stop|customer|label|id|stop_id|customer_id|node";

const std::vector<Role>& stop_roles() {
    static const std::vector<Role> roles{
        {"name", name_keys, true},
        {"x", std::string(formats::x_keys)},
        {"y", std::string(formats::y_keys)},
        {"latitude", std::string(formats::latitude_keys)},
        {"longitude", std::string(formats::longitude_keys)},
        {"demand", "demand|demands|load|quantity|qty|weight", true},
        {"service_time", "service_time|service|servicetime|service_duration"},
        {"depot", "depot|is_depot|isdepot|depot?"}};
    return roles;
}

bool gives_role(std::string_view key, const std::vector<Role>& roles) {
    return std::ranges::any_of(roles, [&](const Role& role) { return among(key, role.keys); });
}

bool known(std::string_view key) { return gives_role(key, stop_roles()); }

formats::ColumnRequest request_for(const jm::Settings& settings, bool windows) {
    std::vector<Role> roles = stop_roles();
    if (windows) {
        roles.insert(roles.end(), window_roles().begin(), window_roles().end());
    }
    return {std::move(roles), settings.string("columns"),
            "columns x and y, or latitude and longitude", settings.string("instance")};
}

// Map programs head degrees X and Y. Such places lie close together, far from the origin.
bool look_like_degrees(const std::vector<geometry::Point>& places) {
    const geometry::Point& first = places.front();
    const auto distance = [&](const geometry::Point& place) {
        return std::hypot(place.x - first.x, place.y - first.y);
    };
    const double spread = distance(std::ranges::max(places, {}, distance));
    const bool whole = std::ranges::all_of(
        places, [](const geometry::Point& place) { return place.x == std::round(place.x); });
    return !whole && spread < 3 && std::hypot(first.x, first.y) > std::max(10 * spread, 5.0) &&
           std::max(std::abs(first.x), std::abs(first.y)) <= 180 &&
           std::min(std::abs(first.x), std::abs(first.y)) <= 90;
}

class StopTable {
public:
    StopTable(jm::File file, const jm::Settings& settings, bool windows)
        : settings_(settings),
          columns_(file, request_for(settings, windows)),
          table_(columns_.table()) {}

    RawInstance read(const TimeSettings& times) {
        source_.file_name = table_.file_name();
        source_.metadata.units.time = "min";
        choose_coordinates();
        formats::refuse_unused_columns(columns_);
        depot_row_ = find_depot_row(columns_, settings_.string("depot"));
        source_.metadata.depot_position = depot_row_;
        read_places();
        read_names();
        const Stops& stops = source_.metadata.stops;
        formats::refuse_total_row(table_, stops.names, stops.places, x_.value_or(0));
        read_demands();
        source_.service = read_service_column(columns_, depot_row_, times);
        const std::optional<int> service = columns_.find("service_time");
        source_.times_have_unit = service && !columns_.unit(*service).empty();
        read_window_columns(columns_, times, source_);
        check_capacity();
        pass_through();
        source_.metadata.columns = columns_.roles();
        return std::move(source_);
    }

private:
    // Latitudes come first, unless the user has given only x or y a column.
    void choose_coordinates() {
        const auto chosen = [&](const char* role) {
            const std::optional<int> column = columns_.find(role);
            return column && columns_.settled(*column);
        };
        const bool plane = (chosen("x") || chosen("y")) && !chosen("latitude");
        const bool geographic = columns_.find("latitude") && columns_.find("longitude") && !plane;
        source_.metadata.stops.geographic = geographic;
        x_ = columns_.find(geographic ? "longitude" : "x");
        y_ = columns_.find(geographic ? "latitude" : "y");
        if ((!x_ || !y_) && !settings_.has("matrix")) {
            table_.fail(fmt::format(
                "the table needs columns x and y, or latitude and longitude, or else --set "
                "matrix=FILE; --set columns=HEADING=ROLE,... gives those roles to any of its "
                "columns: {}",
                formats::list_headings(table_)));
        }
        for (const char* role : {"x", "y", "latitude", "longitude"}) {
            if (const auto column = columns_.find(role);
                !x_ || !y_ || (column != x_ && column != y_)) {
                columns_.assign(role, std::nullopt);
            }
        }
    }

    void read_places() {
        if (!x_ || !y_) {
            return;
        }
        Stops& stops = source_.metadata.stops;
        const double x_limit = stops.geographic ? 180 : formats::max_magnitude;
        const double y_limit = stops.geographic ? 90 : formats::max_magnitude;
        for (int row = 0; row < table_.rows(); ++row) {
            stops.places.push_back({table_.number(row, *x_, -x_limit, x_limit),
                                    table_.number(row, *y_, -y_limit, y_limit)});
        }
        using geometry::Formula;
        source_.metric = {stops.geographic ? Formula::great_circle : Formula::euclidean,
                          stops.places};
        source_.metadata.units.distance =
            stops.geographic ? "km" : formats::shortened(columns_.unit(*x_), 12);
        if (!stops.geographic && !settings_.has("matrix")) {
            check_plane();
        }
    }

    void check_plane() const {
        const auto x_unit = formats::unit_named(columns_.unit(*x_));
        const auto y_unit = formats::unit_named(columns_.unit(*y_));
        if (x_unit && y_unit && x_unit->symbol != y_unit->symbol) {
            table_.fail(fmt::format("the columns {} and {} are in different units; convert one",
                                    columns_.mention(*x_), columns_.mention(*y_)));
        }
        if (!x_unit && !columns_.settled(*x_) && look_like_degrees(source_.metadata.stops.places)) {
            table_.fail(fmt::format(
                "the columns {} and {} may be degrees; if {} is the longitude, {}, and for places "
                "in a plane, {}",
                columns_.mention(*x_), columns_.mention(*y_), columns_.mention(*x_),
                columns_.setting_with({{*x_, "longitude"}, {*y_, "latitude"}}),
                columns_.setting_with({{*x_, "x"}, {*y_, "y"}})));
        }
    }

    bool identifies(int column) const {
        const formats::Heading& heading = table_.headings()[column];
        return among(heading.key, name_keys) ||
               (formats::is_identifier(heading) &&
                !formats::has_word(heading, "phone|telephone|tel|mobile|house|zip|post|postal"));
    }

    std::vector<std::string> names_in(int column) const {
        std::vector<std::string> names(table_.rows());
        for (int row = 0; row < table_.rows(); ++row) {
            const std::string& text = table_.text(row, column);
            names[row] = text.empty() && row == depot_row_ ? "depot" : text;
        }
        return names;
    }

    // The first row whose name is missing or repeated, and the row that has it first.
    static std::optional<std::pair<int, int>> first_fault(const std::vector<std::string>& names) {
        const formats::NameIndex index(names);
        for (int row = 0; row < std::ssize(names); ++row) {
            if (const int first = index.find(names[row]).value_or(row);
                first != row || names[row].empty()) {
                return std::pair(row, first);
            }
        }
        return std::nullopt;
    }

    void read_names() {
        const std::optional<int> column = columns_.find("name");
        if (!column) {
            return;
        }
        std::vector<std::string>& names = source_.metadata.stops.names;
        names = names_in(*column);
        const auto fault = first_fault(names);
        if (!fault) {
            return;
        }
        // Two orders of one customer differ in their ids.
        for (int other = 0; other < columns_.size() && !columns_.settled(*column); ++other) {
            if (columns_.role(other).empty() && !columns_.settled(other) && identifies(other) &&
                !first_fault(names_in(other))) {
                columns_.assign("name", other);
                names = names_in(other);
                return;
            }
        }
        const auto [row, first] = *fault;
        table_.fail(
            row, *column,
            names[row].empty()
                ? "the value is missing"
                : fmt::format("{} is repeated from line {}; each stop needs its own name or "
                              "id. To number the stops instead, {}",
                              in_quotes(names[row]), table_.line(first),
                              columns_.setting_with({{*column, "none"}})));
    }

    void read_demands() {
        const std::optional<int> column = columns_.find("demand");
        source_.demands.resize(table_.rows());
        for (int row = 0; column && row < table_.rows(); ++row) {
            source_.demands[row] = row == depot_row_ ? 0 : table_.number(row, *column, 0);
        }
    }

    // A capacity without demands is harmless only if nothing in the table could exceed it.
    void check_capacity() const {
        if (!settings_.has("capacity") || columns_.find("demand")) {
            return;
        }
        const auto refuse = [&](const std::string& remedy) {
            table_.fail(fmt::format(
                "`capacity` is set, but no column gives demands; leave it out, or {}", remedy));
        };
        for (int column = 0; column < columns_.size(); ++column) {
            if (columns_.role(column).empty() && !columns_.settled(column) &&
                formats::may_hold_amounts(table_, column)) {
                refuse("name one, as with " + columns_.setting_with({{column, "demand"}}));
            }
        }
        if (table_.rows() - 1 > settings_.real("capacity")) {
            refuse("add a column named demand, with 1 for each stop if it limits their number");
        }
    }

    // The outputs show windows as the user wrote them.
    void pass_through() {
        for (int index = 0; index < columns_.size(); ++index) {
            if (std::ranges::count(stop_roles(), columns_.role(index), &Role::name) > 0) {
                continue;
            }
            Column column{table_.headings()[index].text, {}, identifies(index)};
            for (int row = 0; row < table_.rows(); ++row) {
                column.cells.push_back(table_.text(row, index));
            }
            if (!column.heading.empty() ||
                !std::ranges::all_of(column.cells, &std::string::empty)) {
                source_.metadata.stops.columns.push_back(std::move(column));
            }
        }
    }

    const jm::Settings& settings_;
    formats::Columns columns_;
    const formats::Table& table_;
    std::optional<int> x_;
    std::optional<int> y_;
    int depot_row_ = 0;
    RawInstance source_;
};

}  // namespace

bool looks_like_stop_table(jm::File file) { return !formats::table_keys(file, known).empty(); }

bool has_window_columns(jm::File file) {
    return std::ranges::any_of(formats::table_keys(file, known), [](const std::string& key) {
        return gives_role(key, window_roles());
    });
}

std::vector<std::string> stop_table_labels(jm::File file) {
    return formats::instance_labels(file, known);
}

RawInstance read_stop_table(jm::File file, const jm::Settings& settings, const TimeSettings& times,
                            bool windows) {
    return StopTable(file, settings, windows).read(times);
}

}  // namespace routing
