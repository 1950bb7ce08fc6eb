#include "tours/files/point_table.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "formats/coordinate_keys.hpp"
#include "formats/text.hpp"
#include "formats/total_row.hpp"
#include "formats/unused_columns.hpp"

namespace tour {
namespace {

enum Axis { x, y, z, longitude, latitude, axes };

constexpr std::array<std::string_view, axes> axis_keys{formats::x_keys, formats::y_keys,
                                                       formats::z_keys, formats::longitude_keys,
                                                       formats::latitude_keys};

struct Coordinate {
    Axis axis;
    int layer;  // 0 if the heading has no number.
};

std::optional<Coordinate> coordinate_of(std::string_view key) {
    const std::size_t digits = key.find_last_not_of("0123456789") + 1;
    const int layer = formats::to_integer(key.substr(digits)).value_or(0);
    key = key.substr(0, digits);
    key.remove_suffix(key.ends_with('_') ? 1 : 0);
    for (int axis = 0; axis < axes; ++axis) {
        if (formats::among(key, axis_keys[axis])) {
            return Coordinate{static_cast<Axis>(axis), layer};
        }
    }
    return std::nullopt;
}

bool is_coordinate(std::string_view key) { return coordinate_of(key).has_value(); }

using Columns = std::array<std::optional<int>, axes>;

// The coordinates are offered for the numbers in the file's headings, and for all that there can
// be.
std::vector<formats::Role> roles_for(jm::File file) {
    std::map<int, std::array<std::string, axes>> keys;
    for (int layer = 0; layer <= static_cast<int>(jm::max_objectives); ++layer) {
        keys[layer] = {};
    }
    const std::vector<std::string> headings = formats::table_keys(file, is_coordinate);
    for (const std::string& key : std::set(headings.begin(), headings.end())) {
        if (const auto coordinate = coordinate_of(key)) {
            keys[coordinate->layer][coordinate->axis] += key + "|";
        }
    }
    std::vector<formats::Role> roles{{"name", "name|label|city|stop|address|id|node", true}};
    for (const auto& [layer, by_axis] : keys) {
        for (int axis = 0; axis < axes; ++axis) {
            roles.push_back(
                {jm::split(axis_keys[axis]).front() + (layer > 0 ? std::to_string(layer) : ""),
                 by_axis[axis]});
        }
    }
    return roles;
}

std::map<int, Columns> find_columns(const formats::Columns& columns) {
    std::map<int, Columns> layers;
    for (int column = 0; column < columns.size(); ++column) {
        if (const auto coordinate = coordinate_of(columns.role(column))) {
            layers[coordinate->layer][coordinate->axis] = column;
        }
    }
    if (layers.empty()) {
        layers[0] = {};
    }
    return layers;
}

// Returns whether the coordinates are geographic.
bool check_columns(const formats::Table& table, const Columns& columns, int layer) {
    const std::string number = layer > 0 ? std::to_string(layer) : "";
    const bool geographic = columns[longitude] || columns[latitude];
    if (geographic && (columns[x] || columns[y])) {
        table.fail(
            fmt::format("give x{0} and y{0}, or latitude{0} and longitude{0}, but not both; --set "
                        "columns=HEADING=none,... sets columns aside",
                        number));
    }
    for (const Axis axis : geographic ? std::array{latitude, longitude} : std::array{x, y}) {
        if (!columns[axis]) {
            table.fail(fmt::format(
                "the column {}{} is missing; --set columns=HEADING=ROLE,... gives that role to any "
                "of: {}",
                jm::split(axis_keys[axis]).front(), number, formats::list_headings(table)));
        }
    }
    return geographic;
}

geometry::Metric read_metric(const formats::Table& table, const Columns& columns, bool geographic) {
    std::vector<geometry::Point> points(table.rows());
    for (int row = 0; row < table.rows(); ++row) {
        if (geographic) {
            points[row] = {table.number(row, *columns[longitude], -180, 360),
                           table.number(row, *columns[latitude], -90, 90)};
        } else {
            points[row] = {table.number(row, *columns[x]), table.number(row, *columns[y]),
                           columns[z] ? table.number(row, *columns[z]) : 0};
        }
    }
    return {geographic ? geometry::Formula::great_circle : geometry::Formula::euclidean,
            std::move(points)};
}

std::vector<std::string> read_labels(const formats::Columns& columns) {
    const std::optional<int> column = columns.find("name");
    std::vector<std::string> labels;
    for (int row = 0; column && row < columns.table().rows(); ++row) {
        labels.push_back(columns.table().text(row, *column));
    }
    return labels;
}

}  // namespace

int point_table_layers(jm::File file) {
    std::set<int> layers;
    for (const std::string& key : formats::table_keys(file, is_coordinate)) {
        if (const auto coordinate = coordinate_of(key)) {
            layers.insert(coordinate->layer);
        }
    }
    return static_cast<int>(layers.size());
}

std::vector<std::string> point_table_labels(jm::File file) {
    return formats::instance_labels(file, is_coordinate);
}

std::vector<Layer> read_point_table(jm::File file, std::string_view instance,
                                    const std::string& name, std::string_view column_setting,
                                    bool several_files) {
    const formats::Columns all(file,
                               {roles_for(file), column_setting,
                                "the columns x and y, or latitude and longitude, or for several "
                                "objectives x1, y1, x2, y2 and so on",
                                instance, several_files});
    const formats::Table& table = all.table();
    std::vector<Layer> layers;
    for (const auto& [number, columns] : find_columns(all)) {
        const bool geographic = check_columns(table, columns, number);
        Layer layer{std::string(file.name),
                    number > 0 ? fmt::format("length {}", number) : name,
                    geographic ? "km" : formats::shortened(all.unit(*columns[x]), 20),
                    read_metric(table, columns, geographic),
                    read_labels(all),
                    {}};
        layer.places = layer.metric.points();
        formats::refuse_total_row(table, layer.labels, layer.places,
                                  *columns[geographic ? longitude : x]);
        layers.push_back(std::move(layer));
    }
    formats::refuse_unused_columns(all);
    layers.front().columns = all.roles();
    return layers;
}

}  // namespace tour
