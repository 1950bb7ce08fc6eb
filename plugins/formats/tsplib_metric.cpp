#include "formats/tsplib_metric.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/rounding.hpp"
#include "formats/text.hpp"

namespace formats {
namespace {

using geometry::Formula;
using geometry::Metric;
using geometry::Point;
using geometry::Rounding;

struct WeightType {
    std::string_view name;
    Formula formula;
    int dimensions;
    Rounding rounding;
};

constexpr auto weight_types = std::to_array<WeightType>({
    {"EUC_2D", Formula::euclidean, 2, Rounding::nearest},
    {"EUC_3D", Formula::euclidean, 3, Rounding::nearest},
    {"CEIL_2D", Formula::euclidean, 2, Rounding::up},
    {"CEIL_3D", Formula::euclidean, 3, Rounding::up},
    {"FLOOR_2D", Formula::euclidean, 2, Rounding::down},
    {"FLOOR_3D", Formula::euclidean, 3, Rounding::down},
    {"EXACT_2D", Formula::euclidean, 2, Rounding::none},
    {"EXACT_3D", Formula::euclidean, 3, Rounding::none},
    {"MAN_2D", Formula::manhattan, 2, Rounding::nearest},
    {"MAN_3D", Formula::manhattan, 3, Rounding::nearest},
    {"MAX_2D", Formula::maximum, 2, Rounding::nearest},
    {"MAX_3D", Formula::maximum, 3, Rounding::nearest},
    {"ATT", Formula::att, 2, Rounding::none},
    {"GEO", Formula::geo, 2, Rounding::none},
    {"XRAY1", Formula::matrix, 3, Rounding::nearest},
    {"XRAY2", Formula::matrix, 3, Rounding::nearest},
    {"EXPLICIT", Formula::matrix, 0, Rounding::none},
});

// Which cells are listed, row by row. A triangle by columns is the other one by rows.
struct Layout {
    std::string_view name;
    bool below;
    bool diagonal;
    bool above;
};

constexpr auto layouts = std::to_array<Layout>({
    {"FULL_MATRIX", true, true, true},
    {"UPPER_ROW", false, false, true},
    {"LOWER_COL", false, false, true},
    {"LOWER_ROW", true, false, false},
    {"UPPER_COL", true, false, false},
    {"UPPER_DIAG_ROW", false, true, true},
    {"LOWER_DIAG_COL", false, true, true},
    {"LOWER_DIAG_ROW", true, true, false},
    {"UPPER_DIAG_COL", true, true, false},
});

template <class Choices>
const auto& look_up(const Tsplib& file, std::string_view keyword, const Choices& choices) {
    const std::string word = upper(file.text(keyword));
    std::string names;
    for (const auto& choice : choices) {
        if (choice.name == word) {
            return choice;
        }
        names += fmt::format("{}{}", names.empty() ? "" : ", ", choice.name);
    }
    file.fail(keyword, fmt::format("{} {} is not supported; the choices are {}", keyword,
                                   in_quotes(word), names));
}

std::vector<Point> read_points(const Tsplib& file, std::string_view section, int dimensions) {
    const std::vector<double> values = file.per_node(section, dimensions);
    std::vector<Point> points;
    for (std::size_t at = 0; at < values.size(); at += dimensions) {
        points.push_back({values[at], values[at + 1], dimensions == 3 ? values[at + 2] : 0});
    }
    return points;
}

std::size_t matrix_size(const Tsplib& file) {
    const int nodes = file.dimension();
    if (nodes > max_matrix_nodes) {
        file.fail("DIMENSION", fmt::format("DIMENSION is {}; the limit for a matrix is {} nodes",
                                           nodes, max_matrix_nodes));
    }
    return nodes;
}

std::size_t count_tokens(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        count += !is_space(text[at]) && (at == 0 || is_space(text[at - 1])) ? 1 : 0;
    }
    return count;
}

std::vector<double> listed_weights(const Tsplib& file) {
    constexpr std::string_view section = "EDGE_WEIGHT_SECTION";
    const std::size_t size = matrix_size(file);
    const Layout& layout = look_up(file, "EDGE_WEIGHT_FORMAT", layouts);
    const bool full = layout.below && layout.above;
    const std::size_t needed = size * (size - 1) / (full ? 1 : 2) + (layout.diagonal ? size : 0);
    std::string_view body = file.text(section);
    if (const std::size_t count = count_tokens(body); count != needed) {
        file.fail(section, fmt::format("{} has {} numbers, but {} needs {} for {} nodes", section,
                                       count, layout.name, needed, size));
    }
    std::vector<double> weights(size * size);
    for (std::size_t row = 0; row < size; ++row) {
        const std::size_t end = layout.above ? size : row + 1;
        for (std::size_t column = layout.below ? 0 : row; column < end; ++column) {
            if (column != row) {
                const double weight = file.value_of(take_token(body), section, 0);
                weights[row * size + column] = weight;
                if (!full) {
                    weights[column * size + row] = weight;
                }
            } else if (layout.diagonal) {
                take_token(body);
            }
        }
    }
    return weights;
}

// The time, in hundredths, that the slowest of a diffractometer's three motors takes.
std::vector<double> xray_weights(const Tsplib& file, Point speed) {
    const std::size_t size = matrix_size(file);
    const std::vector<Point> points = read_points(file, "NODE_COORD_SECTION", 3);
    std::vector<double> weights;
    weights.reserve(size * size);
    for (const Point& a : points) {
        for (const Point& b : points) {
            const double turn = std::min(std::abs(a.x - b.x), std::abs(std::abs(a.x - b.x) - 360));
            weights.push_back(100 * std::max({turn / speed.x, std::abs(a.y - b.y) / speed.y,
                                              std::abs(a.z - b.z) / speed.z}));
        }
    }
    return weights;
}

Metric read_matrix(const Tsplib& file, std::string_view type, Rounding rounding, double scale) {
    std::vector<double> weights =
        type == "EXPLICIT"
            ? listed_weights(file)
            : xray_weights(file, type == "XRAY1" ? Point{1, 1, 1} : Point{1.25, 1.5, 1.15});
    for (double& weight : weights) {
        weight = geometry::rounded(weight * scale, rounding);
    }
    return {file.dimension(), std::move(weights)};
}

// Good solutions use short edges, so this looks at those of a sample of nodes.
void refuse_coarse_rounding(const Tsplib& file, const Metric& metric) {
    constexpr int samples = 100;
    constexpr std::ptrdiff_t neighbours = 5;
    constexpr double tolerated = 0.15;
    const Metric exact = with_rounding(metric, Rounding::none);
    double total = 0;
    double change = 0;
    std::vector<double> lengths(metric.size());
    const int stride = 1 + metric.size() / samples;
    for (int from = 0; from < metric.size(); from += stride) {
        for (int to = 0; to < metric.size(); ++to) {
            lengths[to] = exact(from, to);
        }
        const auto end = lengths.begin() + std::min(neighbours + 1, std::ssize(lengths));
        std::partial_sort(lengths.begin(), end, lengths.end());
        std::for_each(lengths.begin(), end, [&](double length) {
            total += length;
            change += std::abs(geometry::rounded(length, metric.rounding()) - length);
        });
    }
    if (change > tolerated * total) {
        file.fail("EDGE_WEIGHT_TYPE",
                  fmt::format("this type's rounding changes the distances between neighbours by "
                              "{:.0f}%; --set rounding=none keeps them exact, and --set "
                              "rounding={} rounds them all the same",
                              100 * change / total, name_of(metric.rounding())));
    }
}

bool has_decimals(const Point& point) {
    return point.x != std::floor(point.x) || point.y != std::floor(point.y);
}

double decimal_degrees(double degrees_and_minutes) {
    const double degrees = std::trunc(degrees_and_minutes);
    return degrees + (degrees_and_minutes - degrees) * 100 / 60;
}

}  // namespace

Metric read_metric(const Tsplib& file, std::optional<Rounding> chosen, jm::Sink warn,
                   Rounding euclidean) {
    const WeightType& type = look_up(file, "EDGE_WEIGHT_TYPE", weight_types);
    const Rounding rounding =
        chosen.value_or(type.name.starts_with("EUC_") ? euclidean : type.rounding);
    const double scale = file.number("SCALE").value_or(1);
    if (scale == 0 || scale > 1e9) {
        file.fail("SCALE", "SCALE must be above 0 and at most 1e9");
    }
    if (type.name != "EXPLICIT" && file.has("EDGE_WEIGHT_SECTION")) {
        file.fail("EDGE_WEIGHT_SECTION", "EDGE_WEIGHT_SECTION needs EDGE_WEIGHT_TYPE : EXPLICIT");
    }
    if (type.formula == Formula::matrix) {
        return read_matrix(file, type.name, rounding, scale);
    }
    Metric metric(type.formula, read_points(file, "NODE_COORD_SECTION", type.dimensions), rounding,
                  scale);
    if (type.formula == Formula::att || type.formula == Formula::geo) {
        if (chosen) {
            warn(fmt::format("{}: `rounding` is ignored, since rounding is part of the {} formula",
                             file.file_name(), type.name));
        }
    } else if (!chosen && rounding != Rounding::none &&
               std::ranges::any_of(metric.points(), has_decimals)) {
        refuse_coarse_rounding(file, metric);
    }
    return metric;
}

std::vector<Point> read_display_points(const Tsplib& file) {
    if (file.has("DISPLAY_DATA_SECTION")) {
        return read_points(file, "DISPLAY_DATA_SECTION", 2);
    }
    if (!file.has("NODE_COORD_SECTION")) {
        return {};
    }
    const WeightType& type = look_up(file, "EDGE_WEIGHT_TYPE", weight_types);
    const bool solid = type.dimensions == 3 || file.word("NODE_COORD_TYPE") == "THREED_COORDS";
    std::vector<Point> points = read_points(file, "NODE_COORD_SECTION", solid ? 3 : 2);
    if (type.formula == Formula::geo) {
        for (Point& point : points) {
            point = {decimal_degrees(point.y), decimal_degrees(point.x)};
        }
    }
    return points;
}

}  // namespace formats
