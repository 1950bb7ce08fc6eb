#include "tours/files/layers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/matrix_order.hpp"
#include "formats/pair_table.hpp"
#include "formats/roads.hpp"
#include "formats/rounding.hpp"
#include "formats/service_matrix.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "formats/tsplib_metric.hpp"
#include "tours/files/point_table.hpp"

namespace tour {
namespace {

using geometry::Metric;

bool about_tours(std::string_view type) { return type == "TSP" || type == "ATSP"; }

std::string stem(jm::File file) { return std::filesystem::path(file.name).stem().string(); }

Layer read_tsplib(jm::File file, const jm::Settings& settings, jm::Sink warn) {
    const formats::Tsplib tsplib(file);
    if (tsplib.has("TYPE") && !about_tours(tsplib.word("TYPE"))) {
        tsplib.fail("TYPE", fmt::format("TYPE is {}, but this domain reads TSP and ATSP",
                                        formats::in_quotes(tsplib.text("TYPE"))));
    }
    tsplib.allow_only({"VEHICLES"});
    if (tsplib.number("VEHICLES").value_or(1) != 1) {
        tsplib.fail("VEHICLES", "a tour has one vehicle; for several, use --domain cvrp");
    }
    return {std::string(file.name),
            tsplib.name().empty() ? stem(file) : formats::shortened(tsplib.name(), 80),
            tsplib.unit(),
            formats::read_metric(tsplib, formats::chosen_rounding(settings), warn),
            tsplib.node_names(),
            formats::read_display_points(tsplib)};
}

void apply_rounding(Layer& layer, const jm::Settings& settings) {
    if (const auto rounding = formats::chosen_rounding(settings)) {
        layer.metric = formats::with_rounding(layer.metric, *rounding);
    }
}

// The distances, or else the times.
formats::MatrixTable read_lengths(jm::File file, const jm::Settings& settings, jm::Sink warn) {
    formats::Roads roads = formats::read_roads(file, settings, warn);
    formats::MatrixTable table = std::move(roads.distances ? *roads.distances : *roads.times);
    if (const auto missing = std::ranges::find(table.weights, jm::infinity);
        missing != table.weights.end()) {
        const auto pair = missing - table.weights.begin();
        const auto name = [&](std::ptrdiff_t node) {
            return table.labels.empty() ? fmt::format("node {}", node + 1)
                                        : formats::in_quotes(table.labels[node]);
        };
        throw jm::BadInput(
            fmt::format("{}: there is no road from {} to {}, and this domain needs them all; "
                        "--domain cvrp --set "
                        "vehicles=1 avoids those that are missing",
                        file.name, name(pair / table.size), name(pair % table.size)));
    }
    return table;
}

Layer layer_of(jm::File file, formats::MatrixTable table) {
    return {std::string(file.name),
            stem(file),
            table.unit,
            Metric(table.size, std::move(table.weights)),
            std::move(table.labels),
            {}};
}

// Tells a matrix from a table of points whose header is missing or misspelt.
bool looks_like_matrix(jm::File file) {
    const auto digit_rows = [&] {
        std::vector<std::string_view> rows;
        for (std::string_view text = file.content; !text.empty();) {
            if (const auto row = formats::take_line(text);
                std::ranges::any_of(row, formats::is_digit)) {
                rows.push_back(row);
            }
        }
        return rows;
    }();
    const auto separates = [](char c) {
        return c == ',' || c == ';' || c == '|' || formats::is_space(c);
    };
    return !digit_rows.empty() &&
           2 * (std::ranges::count_if(digit_rows.back(), separates) + 1) >= std::ssize(digit_rows);
}

std::vector<Layer> read_file(jm::File file, const jm::Settings& settings, bool several_files,
                             jm::Sink warn) {
    const bool matrix =
        formats::is_array(file) || formats::is_json(file) || formats::pair_content(file);
    const bool tsplib = !matrix && formats::looks_like_tsplib(file);
    const bool points = !matrix && !tsplib && !formats::has_matrix_labels(file) &&
                        (point_table_layers(file) > 0 || !looks_like_matrix(file) ||
                         (settings.has("columns") && !several_files));
    if (!points && settings.given("instance")) {
        throw jm::BadInput(
            fmt::format("{}: `instance` is set, but the file holds only one", file.name));
    }
    std::vector<Layer> layers;
    if (tsplib) {
        layers.push_back(read_tsplib(file, settings, warn));
        return layers;
    }
    if (points) {
        layers = read_point_table(file, settings.string("instance"), stem(file),
                                  settings.string("columns"), several_files);
    } else {
        layers.push_back(layer_of(file, read_lengths(file, settings, warn)));
    }
    for (Layer& layer : layers) {
        apply_rounding(layer, settings);
    }
    return layers;
}

// For each of the model's nodes, the layer's node with the same label.
std::vector<int> match_labels(const Layer& layer, const Layer& model) {
    const formats::NameIndex index(layer.labels);
    std::vector<int> matches;
    std::vector<bool> taken(layer.labels.size());
    for (const std::string& label : model.labels) {
        const std::optional<int> match = index.find(label);
        if (!match || taken[*match]) {
            throw jm::BadInput(fmt::format(
                "{}: no node{} is labelled {}, as in {}; give both the same labels, or one none",
                layer.file, match ? " but the first" : "", formats::in_quotes(label), model.file));
        }
        taken[*match] = true;
        matches.push_back(*match);
    }
    return matches;
}

void align(Layer& layer, const Layer& model) {
    if (layer.metric.size() != model.metric.size()) {
        throw jm::BadInput(
            fmt::format("{} has {} nodes, but {} has {}; they must be the same nodes", layer.file,
                        layer.metric.size(), model.file, model.metric.size()));
    }
    if (!layer.labels.empty() && !model.labels.empty() && layer.labels != model.labels) {
        layer.metric = layer.metric.renumbered(match_labels(layer, model));
        layer.labels = model.labels;
        layer.places = layer.metric.points();
    }
}

void replace_distances(Layer& layer, jm::File matrix, const jm::Settings& settings, jm::Sink warn) {
    formats::MatrixTable table = read_lengths(matrix, settings, warn);
    const formats::NameIndex labels(table.labels);
    const bool by_name = std::ranges::any_of(
        layer.labels, [&](const std::string& label) { return labels.find(label).has_value(); });
    auto rows = by_name ? std::nullopt : table.numbered_rows(layer.metric.size());
    if (layer.metric.formula() == geometry::Formula::great_circle &&
        !settings.has("matrix_order")) {
        if (auto found = formats::rows_by_waypoint(table, layer.places, layer.labels);
            !found.empty()) {
            rows = std::move(found);
        }
    }
    Layer replacement = layer_of(matrix, std::move(table));
    if (rows) {
        replacement.metric = replacement.metric.renumbered(*rows);
    } else {
        align(replacement, layer);
        if (!by_name) {
            formats::check_matrix_order(replacement.metric, matrix.name, layer.places,
                                        layer.metric.formula() == geometry::Formula::great_circle ||
                                            layer.metric.formula() == geometry::Formula::geo,
                                        layer.file, settings);
        }
    }
    apply_rounding(replacement, settings);
    layer.metric = std::move(replacement.metric);
    layer.unit = replacement.unit;
}

int fit_of_points(const formats::Heading& /*name*/, jm::File first_rows) {
    return !formats::has_matrix_labels(first_rows) && point_table_layers(first_rows) > 0 ? 1 : 0;
}

// Distances count before times.
int fit_of_matrix(const formats::Heading& name, jm::File first_rows) {
    return std::max(3 * formats::fit_of_distances(name, first_rows),
                    formats::fit_of_times(name, first_rows));
}

void check_limits(const std::vector<Layer>& layers) {
    if (layers.size() > jm::max_objectives) {
        throw jm::BadInput(fmt::format("{}: this makes {} objectives; the limit is {}",
                                       layers.back().file, layers.size(), jm::max_objectives));
    }
    const bool several = layers.size() > 1;
    const int limit = several ? max_multi_objective_nodes : max_nodes;
    if (layers.front().metric.size() > limit) {
        throw jm::BadInput(fmt::format("{} has {} nodes; the limit{} is {}", layers.front().file,
                                       layers.front().metric.size(),
                                       several ? " for several objectives" : "", limit));
    }
}

}  // namespace

FileSummary summarise_file(jm::File file) {
    if (formats::is_workbook(file)) {
        FileSummary summary;
        formats::any_table(file, [&](jm::File rows) {
            summary = {point_table_layers(rows), point_table_layers(rows) > 1};
            return summary.layers > 0;
        });
        return summary;
    }
    if (formats::is_array(file)) {
        return {1, false};
    }
    if (formats::looks_like_tsplib(file)) {
        const std::string type = formats::tsplib_type(file);
        return {type.empty() || about_tours(type) ? 1 : 0, about_tours(type)};
    }
    const int layers = point_table_layers(file);
    return {layers, layers > 1};
}

jm::Parameters file_parameters() {
    return {formats::rounding_parameter(), formats::instance_parameter(),
            formats::columns_parameter(), formats::sheets_parameter(),
            formats::two_way_parameter()};
}

std::vector<Layer> read_layers(jm::Files files, const jm::Settings& settings, jm::Sink warn,
                               bool matrix) {
    formats::Sheets sheets(settings.string("sheets"), "stops|matrix");
    std::vector<Layer> layers;
    for (const jm::File& file : files) {
        const std::optional<jm::File> points = sheets.find(file, "stops", fit_of_points);
        for (Layer& layer : read_file(points ? *points : sheets.need(file, "matrix", fit_of_matrix),
                                      settings, files.size() > 1, warn)) {
            layers.push_back(std::move(layer));
            const auto labelled =
                std::find_if(layers.begin(), layers.end() - 1,
                             [](const Layer& other) { return !other.labels.empty(); });
            align(layers.back(), labelled + 1 < layers.end() ? *labelled : layers.front());
            check_limits(layers);
        }
    }
    if (settings.has("columns") &&
        std::ranges::all_of(layers, [](const Layer& layer) { return layer.columns.empty(); })) {
        throw jm::BadInput(
            fmt::format("{}: `columns` is for tables of points, and this is none", files[0].name));
    }
    if (matrix && layers.size() == 1) {
        const std::optional<jm::File> table =
            settings.has("matrix") ? sheets.need(settings.file("matrix"), "matrix", fit_of_matrix)
            : layers.front().columns.empty() ? std::nullopt
                                             : sheets.find(files[0], "matrix", fit_of_matrix);
        if (table) {
            replace_distances(layers.front(), *table, settings, warn);
        }
    }
    sheets.check_setting();
    if (const std::vector<std::string> others = sheets.left_over(); !others.empty()) {
        warn(fmt::format("these sheets are not read: {}",
                         formats::shortened(fmt::format("{}", fmt::join(others, ", ")), 200)));
    }
    return layers;
}

InputDescription describe_input(const std::vector<Layer>& layers) {
    InputDescription input;
    nlohmann::ordered_json columns;
    bool table = false;
    for (std::size_t k = 0; k < layers.size(); ++k) {
        const Layer& layer = layers[k];
        table = !layer.columns.empty() || (table && layer.file == layers[k - 1].file);
        if (!layer.columns.empty()) {
            input.lines += formats::describe_columns(layer.columns, "not used");
        }
        const std::string prefix = columns.empty() ? "" : formats::shortened(layer.name, 80) + ": ";
        for (const auto& [column, role] : layer.columns) {
            columns[prefix + column] = role;
        }
        if (const std::string line = formats::describe_rounding(layer.metric);
            (!table || layer.metric.rounding() != geometry::Rounding::none) &&
            input.lines.find(line) == std::string::npos) {
            input.lines += line;
        }
    }
    if (layers.size() == 1 && formats::rounding_applies(layers.front().metric)) {
        input.members =
            fmt::format(R"(,"rounding":"{}")", formats::name_of(layers.front().metric.rounding()));
    }
    input.members += columns.empty() ? "" : ",\"columns\":" + columns.dump();
    return input;
}

}  // namespace tour
