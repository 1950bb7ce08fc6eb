#include "routing/files/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "formats/matrix_table.hpp"
#include "formats/text.hpp"

namespace routing {
namespace {

// The row of each name, up to the first that has none of its own.
std::vector<int> rows_of(const std::vector<std::string>& names, const formats::NameIndex& labels) {
    std::vector<int> rows;
    std::set<int> taken;
    for (const std::string& name : names) {
        const std::optional<int> row = labels.find(name);
        if (!row || !taken.insert(*row).second) {
            break;
        }
        rows.push_back(*row);
    }
    return rows;
}

std::vector<int> rows_by_name(const Source& source, const formats::MatrixTable& matrix,
                              std::string_view file_name) {
    const formats::NameIndex labels(matrix.labels);
    const std::vector<std::string>* names = &source.legend.stops.names;
    std::vector<int> rows = rows_of(*names, labels);
    for (const Column& column : source.legend.stops.columns) {
        if (column.identifies && rows_of(column.cells, labels).size() > rows.size()) {
            names = &column.cells;
            rows = rows_of(*names, labels);
        }
    }
    if (rows.size() < names->size()) {
        throw jm::BadInput(fmt::format(
            "{}: no row is labelled {}, which is a stop in {}; the labels run from {} to {}",
            file_name, formats::in_quotes((*names)[rows.size()]), source.file_name,
            formats::in_quotes(matrix.labels.front()), formats::in_quotes(matrix.labels.back())));
    }
    return rows;
}

}  // namespace

bool among(std::string_view word, std::string_view list) {
    const std::vector<std::string> words = jm::split(list);
    return std::ranges::find(words, word) != words.end();
}

void use_matrix(Source& source, jm::File file, jm::Sink warn) {
    formats::MatrixTable matrix = formats::read_matrix_table(file);
    if (!matrix.labels.empty() && source.legend.stops.named()) {
        source.metric =
            geometry::Metric::among(rows_by_name(source, matrix, file.name), [&](int from, int to) {
                return matrix.weights[static_cast<std::size_t>(from) * matrix.size + to];
            });
        return;
    }
    if (matrix.size != source.nodes()) {
        throw jm::BadInput(
            fmt::format("{}: the matrix has {} rows, but {} has {} stops, counting the depot",
                        file.name, matrix.size, source.file_name, source.nodes()));
    }
    if (!matrix.labels.empty()) {
        warn(fmt::format("{}: the stops in {} have no names, so rows are matched in their order",
                         file.name, source.file_name));
    }
    source.metric = {matrix.size, std::move(matrix.weights)};
}

void show_windows(Source& source) {
    Column ready{"ready", {}};
    Column due{"due", {}};
    for (const Window& window : source.windows) {
        ready.cells.push_back(fmt::to_string(window.ready));
        due.cells.push_back(fmt::to_string(window.due));
    }
    source.legend.stops.columns = {std::move(ready), std::move(due)};
}

void put_depot_first(Source& source) {
    const int position = source.legend.depot_position;
    if (position == 0) {
        return;
    }
    const auto reorder = [&](auto& list) {
        if (!list.empty()) {
            std::rotate(list.begin(), list.begin() + position, list.begin() + position + 1);
        }
    };
    Stops& stops = source.legend.stops;
    reorder(source.demands);
    reorder(source.service);
    reorder(source.windows);
    reorder(stops.names);
    reorder(stops.places);
    for (Column& column : stops.columns) {
        reorder(column.cells);
    }

    std::vector<int> nodes(source.nodes());
    std::iota(nodes.begin(), nodes.end(), 0);
    reorder(nodes);
    source.metric = source.metric.renumbered(nodes);
}

}  // namespace routing
