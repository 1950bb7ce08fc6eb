#include "tour/files/layers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "formats/matrix_table.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "formats/tsplib_metric.hpp"
#include "tour/files/point_table.hpp"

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
    tsplib.allow_only({});
    return {std::string(file.name),
            tsplib.name().empty() ? stem(file) : formats::shortened(tsplib.name(), 80),
            "",
            formats::read_metric(tsplib, formats::chosen_rounding(settings), warn),
            {},
            formats::read_display_points(tsplib)};
}

Layer read_matrix(jm::File file) {
    formats::MatrixTable table = formats::read_matrix_table(file);
    return {std::string(file.name),  stem(file), "", Metric(table.size, std::move(table.weights)),
            std::move(table.labels), {}};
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

std::vector<Layer> read_file(jm::File file, const jm::Settings& settings, jm::Sink warn) {
    std::vector<Layer> layers;
    if (formats::looks_like_tsplib(file)) {
        layers.push_back(read_tsplib(file, settings, warn));
    } else {
        if (settings.given("rounding")) {
            warn(fmt::format("{}: `rounding` is ignored for tables", file.name));
        }
        if (!formats::has_matrix_labels(file) &&
            (point_table_layers(file) > 0 || !looks_like_matrix(file))) {
            return read_point_table(file, settings.string("instance"), stem(file));
        }
        layers.push_back(read_matrix(file));
    }
    if (settings.given("instance")) {
        throw jm::BadInput(
            fmt::format("{}: `instance` is set, but the file holds only one", file.name));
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

Glance glance_at(jm::File file) {
    if (formats::looks_like_tsplib(file)) {
        const std::string type = formats::tsplib_type(file);
        return {type.empty() || about_tours(type) ? 1 : 0, about_tours(type)};
    }
    const int layers = point_table_layers(file);
    return {layers, layers > 1};
}

jm::Parameters file_parameters() {
    return {formats::rounding_parameter(), formats::instance_parameter()};
}

std::vector<Layer> read_layers(jm::Files files, const jm::Settings& settings, jm::Sink warn) {
    std::vector<Layer> layers;
    for (const jm::File& file : files) {
        for (Layer& layer : read_file(file, settings, warn)) {
            layers.push_back(std::move(layer));
            const auto labelled =
                std::find_if(layers.begin(), layers.end() - 1,
                             [](const Layer& other) { return !other.labels.empty(); });
            align(layers.back(), labelled + 1 < layers.end() ? *labelled : layers.front());
            check_limits(layers);
        }
    }
    return layers;
}

void replace_distances(Layer& layer, jm::File matrix) {
    Layer replacement = read_matrix(matrix);
    align(replacement, layer);
    layer.metric = std::move(replacement.metric);
    layer.unit.clear();
}

}  // namespace tour
