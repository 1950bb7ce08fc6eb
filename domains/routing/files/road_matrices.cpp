#include "routing/files/road_matrices.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "formats/matrix_order.hpp"
#include "formats/text.hpp"
#include "routing/files/time_units.hpp"

namespace routing {
namespace {

using formats::MatrixTable;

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
std::vector<int> labelled_rows(const RawInstance& source, const formats::MatrixTable& matrix) {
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
        "{}: no row is labelled {}, which is a stop in {}; the labels run from {} to {}",
        matrix.file_name, formats::in_quotes((*names)[rows.size()]), source.file_name,
        formats::in_quotes(matrix.labels.front()), formats::in_quotes(matrix.labels.back())));
}

// In a table of pairs, a slip of the keys would close a road.
void refuse_stray_label(const MatrixTable& matrix, const std::vector<int>& rows) {
    const auto has_road = [&](std::size_t from, std::size_t to) {
        return matrix.weights[from * matrix.size + to] < unlimited;
    };
    const std::set<int> used(rows.begin(), rows.end());
    for (int stray = 0; stray < std::ssize(matrix.labels); ++stray) {
        std::vector<std::pair<int, bool>> roads;  // The other end, and whether it leads there.
        for (int other = 0; other < matrix.size && !used.contains(stray) && roads.size() < 2;
             ++other) {
            for (const bool outward : {true, false}) {
                if (other != stray && (outward ? has_road(stray, other) : has_road(other, stray))) {
                    roads.emplace_back(other, outward);
                }
            }
        }
        if (roads.size() == 1 && std::ranges::any_of(rows, [&](int row) {
                return !(roads[0].second ? has_road(row, roads[0].first)
                                         : has_road(roads[0].first, row));
            })) {
            throw jm::BadInput(
                fmt::format("{}: {} is no stop, and has only one road, so it may be misspelt; "
                            "correct it or delete its row",
                            matrix.file_name, formats::in_quotes(matrix.labels[stray])));
        }
    }
}

geometry::Metric metric_for(const RawInstance& source, MatrixTable matrix,
                            const jm::Settings& settings) {
    const Stops& stops = source.metadata.stops;
    std::vector<int> rows;
    if (!matrix.labels.empty()) {
        rows = labelled_rows(source, matrix);
    } else if (stops.geographic && !settings.has("matrix_order")) {
        rows = formats::rows_by_waypoint(matrix, stops.places, stops.names);
    }
    if (!rows.empty()) {
        refuse_stray_label(matrix, rows);
        return geometry::Metric::among(rows, [&](int from, int to) {
            return matrix.weights[static_cast<std::size_t>(from) * matrix.size + to];
        });
    }
    if (matrix.size != source.nodes()) {
        throw jm::BadInput(
            fmt::format("{}: the matrix has {} rows, but {} has {} stops, counting the depot",
                        matrix.file_name, matrix.size, source.file_name, source.nodes()));
    }
    geometry::Metric metric(matrix.size, std::move(matrix.weights));
    formats::check_matrix_order(metric, matrix.file_name, stops.places, stops.geographic,
                                source.file_name, settings);
    return metric;
}

}  // namespace

RoadMatrices::RoadMatrices(jm::File instance, formats::Sheets& sheets, const jm::Settings& settings,
                           jm::Sink warn)
    : settings_(settings) {
    const bool given = settings.has("matrix");
    const jm::File home = given ? settings.file("matrix") : instance;
    std::optional<jm::File> matrix = sheets.find(home, "matrix", formats::fit_of_distances);
    std::optional<jm::File> times =
        settings.has("time_matrix")
            ? sheets.need(settings.file("time_matrix"), "time_matrix", formats::fit_of_times)
            : sheets.find(home, "time_matrix", formats::fit_of_times);
    const bool only_times = given && !matrix && times && !settings.has("time_matrix");
    if (given && !matrix && !only_times) {
        matrix = sheets.need(home, "matrix", formats::fit_of_distances);
    }
    if (matrix) {
        formats::Roads roads = formats::read_roads(*matrix, settings, warn);
        lengths_ = std::move(roads.distances);
        times_ = std::move(roads.times);
    }
    const bool by_time = (matrix || only_times) &&
                         (!lengths_ || (times_ && unit_of(settings.string("unit")).seconds > 0));
    if (times) {
        if (by_time && matrix) {
            throw jm::BadInput(fmt::format("{} and {} both give travel times; leave one out",
                                           matrix->name, times->name));
        }
        read_times(*times, warn);
    }
    settle_units();
    if (by_time) {
        lengths_ = std::exchange(times_, std::nullopt);
    }
    // A service leaves no choice of unit, so `unit` converts it.
    const formats::Unit wanted = unit_of(settings.string("unit"));
    if (const formats::Unit own = unit_of(lengths_ ? lengths_->unit : "");
        lengths_ && lengths_->from_service &&
        own.metres * wanted.metres + own.seconds * wanted.seconds > 0) {
        for (double& weight : lengths_->weights) {
            weight = weight * (own.metres + own.seconds) / (wanted.metres + wanted.seconds);
        }
        lengths_->unit = wanted.symbol;
    }
}

void RoadMatrices::read_times(jm::File file, jm::Sink warn) {
    formats::Roads roads = formats::read_roads(file, settings_, warn);
    times_ = std::move(roads.times ? roads.times : roads.distances);
    if (unit_of(times_->unit).metres > 0) {
        throw jm::BadInput(
            fmt::format("{}: this should hold travel times, but is in {}; distances "
                        "go in --set matrix=FILE",
                        file.name, times_->unit));
    }
}

void RoadMatrices::settle_units() {
    if (!times_ || !times_->unit.empty()) {
        return;
    }
    const bool by_unit = unit_of(settings_.string("unit")).seconds > 0;
    times_->unit = settings_.string(by_unit ? "unit" : "time_unit");
    if (times_->unit.empty()) {
        times_->unit = "min";
        bare_times_ = times_->file_name;
    }
}

std::string_view RoadMatrices::travel_unit() const {
    return times_                               ? std::string_view(times_->unit)
           : settings_.has("unit") || !lengths_ ? settings_.string("unit")
                                                : std::string_view(lengths_->unit);
}

// As minutes, they must give a speed that a vehicle may have, or else legs of less than ten hours.
void RoadMatrices::check_bare_times(const RawInstance& source,
                                    const geometry::Metric& times) const {
    const Stops& stops = source.metadata.stops;
    const geometry::Metric straight(geometry::Formula::great_circle, stops.places);
    const std::string_view unit = source.metadata.units.distance;
    const double metres =
        stops.geographic ? 1000 : unit_of(unit.empty() ? settings_.string("unit") : unit).metres;
    double kilometres = 0;
    double minutes = 0;
    int legs = 0;
    for (int from = 0; from < times.size(); from += 1 + times.size() / 50) {
        for (int to = 0; to < times.size(); ++to) {
            const double length = (stops.geographic ? straight : source.metric)(from, to);
            if (from != to && length + times(from, to) < unlimited) {
                kilometres += length * metres / 1000;
                minutes += times(from, to);
                ++legs;
            }
        }
    }
    const bool slow = kilometres > 0 ? 60 * kilometres < 2 * minutes : minutes > 600.0 * legs;
    if (slow || (minutes > 0 && 60 * kilometres > 300 * minutes)) {
        throw jm::BadInput(fmt::format(
            "{0}: its times may be in {1} or in min; write the unit in its corner or its heading, "
            "or give that of all times without one, as with --set time_unit={1}",
            bare_times_, slow ? "s" : "h"));
    }
}

void RoadMatrices::apply(RawInstance& source) && {
    // Without coordinates, the times are all that there is to minimise.
    if (times_ && !lengths_ && source.metric.size() == 0) {
        lengths_ = std::exchange(times_, std::nullopt);
    }
    if (lengths_) {
        source.metadata.units.distance = lengths_->unit;
        source.metric = metric_for(source, std::move(*lengths_), settings_);
    }
    if (times_) {
        source.seconds_in_times = unit_of(times_->unit).seconds;
        source.times = metric_for(source, std::move(*times_), settings_);
    }
    if (!bare_times_.empty()) {
        check_bare_times(source, source.times ? *source.times : source.metric);
    }
}

}  // namespace routing
