#include "routing/files/stop_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/coordinate_keys.hpp"
#include "formats/matrix_table.hpp"
#include "formats/sheets.hpp"
#include "formats/text.hpp"
#include "formats/total_row.hpp"
#include "formats/units.hpp"
#include "formats/unused_columns.hpp"
#include "routing/files/depot_row.hpp"
#include "routing/files/eligibility.hpp"
#include "routing/files/load_columns.hpp"
#include "routing/files/unsupported_rules.hpp"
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
        {"demand", "demand|demands|load|quantity|qty|weight", true, true},
        {"service_time", "service_time|service|servicetime|service_duration"},
        {"depot", "depot|is_depot|isdepot|depot?"}};
    return roles;
}

bool gives_role(std::string_view key, const std::vector<Role>& roles) {
    return std::ranges::any_of(roles, [&](const Role& role) { return among(key, role.keys); });
}

bool known(std::string_view key) { return gives_role(key, stop_roles()); }

formats::ColumnRequest request_for(const jm::Settings& settings) {
    std::vector<Role> roles = stop_roles();
    roles.insert(roles.end(), window_roles().begin(), window_roles().end());
    roles.insert(
        roles.end(),
        {{"skills", "skills|skill|required_skills|required_skill|skills_required|skills_needed"},
         {"vehicle", "vehicle|required_vehicle|assigned_vehicle|vehicle_name"},
         {"penalty", "penalty|prize|drop_penalty|skip_penalty|penalty_cost"}});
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
    StopTable(jm::File file, const StopTableRequest& request)
        : request_(request),
          settings_(request.settings),
          columns_(file, request_for(settings_)),
          table_(columns_.table()) {}

    RawInstance read() {
        const FleetTable* fleet = request_.fleet;
        const formats::Columns* fleet_columns = fleet != nullptr ? &fleet->columns() : nullptr;
        source_.file_name = table_.file_name();
        source_.metadata.units.time = "min";
        choose_coordinates();
        release_idle_window_columns(columns_, request_.times);
        refuse_unsupported_stop_rules(columns_);
        const std::vector<LoadColumns> loads = pair_loads(columns_, fleet_columns, request_.warn);
        formats::refuse_unused_columns(columns_);
        if (fleet != nullptr) {
            fleet->read(stop_finder(), request_.times, source_);
        }
        const std::vector<Amounts> demands = find_depots(loads);
        read_places();
        read_names();
        const Stops& stops = source_.metadata.stops;
        formats::refuse_total_row(table_, stops.names, stops.places, x_.value_or(0));
        read_loads(loads, demands);
        source_.service = read_service_column(columns_, source_.depots, request_.times);
        const std::optional<int> service = columns_.find("service_time");
        source_.times_have_unit = service && !columns_.unit(*service).empty();
        read_window_columns(&columns_, fleet_columns, request_.times, source_);
        read_eligibility(columns_, fleet_columns, source_);
        read_penalties();
        if (loads.empty()) {
            check_capacity();
        }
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
        if ((!x_ || !y_) && !request_.has_matrix) {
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
        if (!stops.geographic && !request_.has_matrix) {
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
            names[row] = text.empty() && !source_.depots.empty() && row == source_.depots[0]
                             ? "depot"
                             : text;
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

    // By its name or an id, or in a table without either by its row, from 1.
    FleetTable::FindStop stop_finder() const {
        std::vector<formats::NameIndex> indexes;
        for (int column = 0; column < columns_.size(); ++column) {
            if (columns_.role(column) == "name") {
                indexes.emplace(indexes.begin(), names_in(column));
            } else if (columns_.role(column).empty() && identifies(column)) {
                indexes.emplace_back(names_in(column));
            }
        }
        return [indexes = std::move(indexes), rows = table_.rows()](std::string_view text) {
            for (const formats::NameIndex& index : indexes) {
                if (const std::optional<int> row = find_written(index, text)) {
                    return row;
                }
            }
            const int number = indexes.empty() ? formats::to_integer(text).value_or(0) : 0;
            return number >= 1 && number <= rows ? std::optional(number - 1) : std::nullopt;
        };
    }

    // Returns the demands, by which depots are told from customers.
    std::vector<Amounts> find_depots(const std::vector<LoadColumns>& loads) {
        std::vector<Amounts> demands(loads.size());
        std::vector<std::optional<int>> demand_columns(table_.rows());
        for (std::size_t load = loads.size(); load-- > 0;) {
            demands[load] = read_amounts(columns_, loads[load].demand, "-");
            for (int row = 0; row < table_.rows(); ++row) {
                if (demands[load].values[row] > 0) {
                    demand_columns[row] = loads[load].demand;
                }
            }
        }
        source_.depots =
            find_depot_rows(columns_, settings_.string("depot"), demand_columns, source_);
        return demands;
    }

    // A customer needs a demand in one load at least. In the others a blank is 0.
    void read_loads(const std::vector<LoadColumns>& loads, const std::vector<Amounts>& demands) {
        source_.loads.assign(std::max<std::size_t>(loads.size(), 1),
                             std::vector<double>(table_.rows()));
        source_.metadata.units.loads.resize(source_.loads.size());
        for (int row = 0; !loads.empty() && row < table_.rows(); ++row) {
            bool given = false;
            for (std::size_t load = 0; load < loads.size(); ++load) {
                given = given || demands[load].values[row];
                source_.loads[load][row] = demands[load].values[row].value_or(0);
            }
            if (!given && !source_.is_depot(row)) {
                table_.fail(row, loads[0].demand,
                            request_.fleet == nullptr
                                ? "the value is missing"
                                : "the value is missing. If this is a depot or a home, name it in "
                                  "the fleet, with a count of 0 for a day off");
            }
        }
        for (std::size_t load = 0; load < source_.loads.size(); ++load) {
            const bool read = load < loads.size();
            source_.metadata.units.loads[load].name = read ? loads[load].name : "";
            if (request_.fleet == nullptr) {
                source_.fleet.front().capacities.emplace_back();
                continue;
            }
            request_.fleet->add_capacities(read ? loads[load].capacity : std::nullopt,
                                           read ? demands[load].unit : "", source_);
        }
    }

    void read_penalties() {
        const std::optional<int> column = columns_.find("penalty");
        if (!column) {
            return;
        }
        const Amounts penalties =
            read_amounts(columns_, *column, "-|n/a|nan|inf|\u221E|required|must|mandatory");
        source_.penalties.resize(table_.rows());
        std::ranges::transform(
            penalties.values, source_.penalties.begin(),
            [](std::optional<double> value) { return value.value_or(unlimited); });
    }

    // A capacity without demands is harmless only if nothing in the table could exceed it.
    void check_capacity() const {
        double capacity = settings_.has("capacity") ? settings_.real("capacity") : unlimited;
        const FleetTable* fleet = request_.fleet;
        if (const auto column =
                fleet != nullptr ? fleet->columns().find("capacity") : std::nullopt) {
            for (const auto own : read_amounts(fleet->columns(), *column, no_limit_words).values) {
                capacity = std::min(capacity, own.value_or(unlimited));
            }
        }
        if (capacity == unlimited) {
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
        if (table_.rows() - 1 > capacity) {
            refuse("add a column named demand, with 1 for each stop if it limits their number");
        }
    }

    // The outputs show windows as the user wrote them.
    void pass_through() {
        for (int index = 0; index < columns_.size(); ++index) {
            if (std::ranges::count(stop_roles(), columns_.role(index), &Role::name) > 0 ||
                is_load_role(columns_.role(index), "demand")) {
                continue;
            }
            Column column{table_.headings()[index].text,
                          {},
                          identifies(index),
                          !among(columns_.role(index), "penalty|vehicle")};
            for (int row = 0; row < table_.rows(); ++row) {
                column.cells.push_back(table_.text(row, index));
            }
            if (!column.heading.empty() ||
                !std::ranges::all_of(column.cells, &std::string::empty)) {
                source_.metadata.stops.columns.push_back(std::move(column));
            }
        }
    }

    const StopTableRequest& request_;
    const jm::Settings& settings_;
    formats::Columns columns_;
    const formats::Table& table_;
    std::optional<int> x_;
    std::optional<int> y_;
    RawInstance source_;
};

}  // namespace

bool looks_like_stop_table(jm::File file) { return !formats::table_keys(file, known).empty(); }

int fit_of_stops(const formats::Heading& name, jm::File first_rows) {
    const std::vector<std::string> keys = formats::table_keys(first_rows, known);
    const auto has = [&](std::string_view any) {
        return std::ranges::any_of(keys, [&](const std::string& key) { return among(key, any); });
    };
    if (formats::has_word(name, "stops|orders|customers|deliveries|jobs|visits|clients")) {
        return name.key == "stops"                                                    ? 4
               : has(formats::x_keys) || has(formats::latitude_keys) || has("demand") ? 3
                                                                                      : 1;
    }
    if (formats::has_matrix_labels(first_rows) || fit_of_fleet(name, first_rows) > 0) {
        return 0;
    }
    return has(formats::x_keys) || has(formats::latitude_keys) ? 2
           : has("demand|service_time")                        ? 1
                                                               : 0;
}

std::vector<std::string> stop_table_labels(jm::File file) {
    formats::Sheets sheets;
    try {
        file = sheets.need(file, "stops", fit_of_stops);
    } catch (const jm::BadInput&) {
        return {};  // The settings may yet say which sheet it is.
    }
    return formats::instance_labels(file, known);
}

RawInstance read_stop_table(jm::File file, const StopTableRequest& request) {
    return StopTable(file, request).read();
}

}  // namespace routing
