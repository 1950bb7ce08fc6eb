#include "tour/files/point_table.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>

#include "formats/coordinate_keys.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"

namespace tour {
namespace {

enum Axis { x, y, z, longitude, latitude, axes };

constexpr std::array<std::string_view, axes> axis_keys{formats::x_keys, formats::y_keys,
                                                       formats::z_keys, formats::longitude_keys,
                                                       formats::latitude_keys};
// The first of these that the table has labels its nodes.
constexpr std::array<std::string_view, 7> label_keys{"name",    "label", "city", "stop",
                                                     "address", "id",    "node"};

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
        for (const std::string& known : jm::split(axis_keys[axis])) {
            if (key == known) {
                return Coordinate{static_cast<Axis>(axis), layer};
            }
        }
    }
    return std::nullopt;
}

bool is_coordinate(std::string_view key) { return coordinate_of(key).has_value(); }

using Columns = std::array<std::optional<int>, axes>;

std::map<int, Columns> find_columns(const formats::Table& table) {
    std::map<int, Columns> layers;
    for (int column = 0; column < std::ssize(table.headings()); ++column) {
        if (const auto coordinate = coordinate_of(table.headings()[column].key)) {
            std::optional<int>& found = layers[coordinate->layer][coordinate->axis];
            if (found) {
                table.fail(fmt::format("the columns {} and {} give the same coordinate; rename one",
                                       formats::in_quotes(table.headings()[*found].text),
                                       formats::in_quotes(table.headings()[column].text)));
            }
            found = column;
        }
    }
    return layers;
}

// Returns whether the coordinates are geographic.
bool check_columns(const formats::Table& table, const Columns& columns, int layer) {
    const std::string number = layer > 0 ? std::to_string(layer) : "";
    const bool geographic = columns[longitude] || columns[latitude];
    if (geographic && (columns[x] || columns[y])) {
        table.fail(fmt::format("give x{0} and y{0}, or latitude{0} and longitude{0}, but not both",
                               number));
    }
    for (const Axis axis : geographic ? std::array{latitude, longitude} : std::array{x, y}) {
        if (!columns[axis]) {
            table.fail(fmt::format("the column {}{} is missing", jm::split(axis_keys[axis]).front(),
                                   number));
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

std::vector<std::string> read_labels(const formats::Table& table) {
    std::vector<std::string> labels;
    for (const std::string_view key : label_keys) {
        if (const std::optional<int> column = table.column(key); column && labels.empty()) {
            for (int row = 0; row < table.rows(); ++row) {
                labels.push_back(table.text(row, *column));
            }
        }
    }
    return labels;
}

// A place may well be named Total, so the numbers have to fit too.
void refuse_total_row(const formats::Table& table, const Layer& layer, int column) {
    const std::string label = layer.labels.empty() ? "" : formats::folded(layer.labels.back());
    if (table.rows() < 3 ||
        (label.find("total") == std::string::npos && !label.starts_with("sum"))) {
        return;
    }
    geometry::Point rest = layer.places.back();
    for (const geometry::Point& point : std::span(layer.places).first(table.rows() - 1)) {
        rest = {rest.x - point.x, rest.y - point.y};
    }
    const geometry::Point& last = layer.places.back();
    if (std::hypot(rest.x, rest.y) < 1e-3 * std::hypot(last.x, last.y)) {
        table.fail(table.rows() - 1, column, "this row is the sum of the others; delete it");
    }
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
                                    const std::string& name) {
    const formats::Table table(file, is_coordinate,
                               "the columns x and y, or latitude and longitude, or for several "
                               "objectives x1, y1, x2, y2 and so on",
                               instance);
    std::vector<Layer> layers;
    for (const auto& [number, columns] : find_columns(table)) {
        const bool geographic = check_columns(table, columns, number);
        Layer layer{std::string(file.name),
                    number > 0 ? fmt::format("length {}", number) : name,
                    geographic ? "km" : formats::shortened(table.headings()[*columns[x]].unit, 20),
                    read_metric(table, columns, geographic),
                    read_labels(table),
                    {}};
        layer.places = layer.metric.points();
        refuse_total_row(table, layer, *columns[geographic ? longitude : x]);
        layers.push_back(std::move(layer));
    }
    return layers;
}

}  // namespace tour
