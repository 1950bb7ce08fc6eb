#include "tours/files/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/matrix_order.hpp"
#include "formats/matrix_table.hpp"
#include "formats/rounding.hpp"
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
    const bool array = formats::is_array(file);
    const bool tsplib = !array && formats::looks_like_tsplib(file);
    const bool points = !array && !tsplib && !formats::has_matrix_labels(file) &&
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
        layers.push_back(layer_of(file, formats::read_matrix_table(file)));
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
            formats::columns_parameter()};
}

std::vector<Layer> read_layers(jm::Files files, const jm::Settings& settings, jm::Sink warn) {
    std::vector<Layer> layers;
    for (const jm::File& file : files) {
        for (Layer& layer : read_file(file, settings, files.size() > 1, warn)) {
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

void replace_distances(Layer& layer, jm::File matrix, const jm::Settings& settings) {
    formats::MatrixTable table = formats::read_matrix_table(matrix);
    const formats::NameIndex labels(table.labels);
    const bool by_name = std::ranges::any_of(
        layer.labels, [&](const std::string& label) { return labels.find(label).has_value(); });
    const auto rows = by_name ? std::nullopt : table.numbered_rows(layer.metric.size());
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

}  // namespace tour
