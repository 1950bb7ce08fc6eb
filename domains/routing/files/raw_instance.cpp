#include "routing/files/raw_instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "formats/matrix_order.hpp"
#include "formats/text.hpp"

namespace routing {
namespace {

// The row of each name, up to the first that has none. Only equal names share a row.
std::vector<int> rows_of(const std::vector<std::string>& names, const formats::NameIndex& labels) {
    std::vector<int> rows;
    std::map<int, std::string_view> taken;
    for (const std::string& name : names) {
        const std::optional<int> row = labels.find(name);
        if (!row || taken.emplace(*row, name).first->second != name) {
            break;
        }
        rows.push_back(*row);
    }
    return rows;
}

// Empty if the labels say nothing about these stops, which then have no names.
std::vector<int> labelled_rows(const RawInstance& source, const formats::MatrixTable& matrix,
                               std::string_view file_name) {
    const Stops& stops = source.metadata.stops;
    const formats::NameIndex labels(matrix.labels);
    const std::vector<std::string>* names = &stops.names;
    std::vector<int> rows = rows_of(*names, labels);
    for (const Column& column : stops.columns) {
        // Any other column of numbers could match by chance.
        const bool eligible = column.identifies || !formats::to_number(column.cells.back());
        if (eligible && rows_of(column.cells, labels).size() > rows.size()) {
            names = &column.cells;
            rows = rows_of(*names, labels);
        }
    }
    if (std::ssize(rows) == source.nodes()) {
        return rows;
    }
    if (const auto numbered = matrix.numbered_rows(source.nodes()); numbered && rows.empty()) {
        return *numbered;
    }
    if (names->empty()) {
        return {};
    }
    throw jm::BadInput(fmt::format(
        "{}: no row is labelled {}, which is a stop in {}; the labels run from {} to {}", file_name,
        formats::in_quotes((*names)[rows.size()]), source.file_name,
        formats::in_quotes(matrix.labels.front()), formats::in_quotes(matrix.labels.back())));
}

}  // namespace

void use_matrix(RawInstance& source, formats::MatrixTable matrix, const jm::Settings& settings) {
    const std::string_view file_name = settings.string("matrix");
    source.metadata.units.distance = matrix.unit;
    const std::vector<int> rows =
        matrix.labels.empty() ? std::vector<int>() : labelled_rows(source, matrix, file_name);
    if (!rows.empty()) {
        source.metric = geometry::Metric::among(rows, [&](int from, int to) {
            return matrix.weights[static_cast<std::size_t>(from) * matrix.size + to];
        });
        return;
    }
    if (matrix.size != source.nodes()) {
        throw jm::BadInput(
            fmt::format("{}: the matrix has {} rows, but {} has {} stops, counting the depot",
                        file_name, matrix.size, source.file_name, source.nodes()));
    }
    source.metric = {matrix.size, std::move(matrix.weights)};
    const Stops& stops = source.metadata.stops;
    formats::check_matrix_order(source.metric, file_name, stops.places, stops.geographic,
                                source.file_name, settings);
}

void show_windows(RawInstance& source) {
    Column ready{"ready", {}};
    Column due{"due", {}};
    for (const Window& window : source.windows) {
        ready.cells.push_back(fmt::to_string(window.ready));
        due.cells.push_back(fmt::to_string(window.due));
    }
    source.metadata.stops.columns = {std::move(ready), std::move(due)};
}

void put_depot_first(RawInstance& source) {
    const int position = source.metadata.depot_position;
    if (position == 0) {
        return;
    }
    const auto reorder = [&](auto& list) {
        if (!list.empty()) {
            std::rotate(list.begin(), list.begin() + position, list.begin() + position + 1);
        }
    };
    Stops& stops = source.metadata.stops;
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
