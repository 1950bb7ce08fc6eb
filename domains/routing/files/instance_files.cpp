#include "routing/files/instance_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/rounding.hpp"
#include "formats/text.hpp"
#include "formats/tsplib.hpp"
#include "routing/files/eligibility.hpp"
#include "routing/files/load_columns.hpp"
#include "routing/files/road_matrices.hpp"
#include "routing/files/solomon.hpp"
#include "routing/files/stop_table.hpp"
#include "routing/files/unsupported_rules.hpp"
#include "routing/files/vrplib.hpp"
#include "routing/files/window_columns.hpp"

namespace routing {
namespace {

using formats::Unit;

Format format_of(jm::File file) {
    if (formats::is_workbook(file)) {
        return Format::table;
    }
    if (has_solomon_layout(file)) {
        return Format::solomon;
    }
    const bool table =
        !formats::looks_like_tsplib(file) &&
        (!formats::lower(file.name).ends_with(".vrp") || looks_like_stop_table(file));
    return table ? Format::table : Format::vrplib;
}

RawInstance read_benchmark(jm::File file, Format format, const jm::Settings& settings,
                           const Variant& variant, bool has_matrix, jm::Sink warn) {
    for (const char* key : {"instance", "columns", "depot"}) {
        if (settings.has(key)) {
            throw jm::BadInput(fmt::format(
                "{}: `{}` is for tables, and this is a VRPLIB or Solomon file", file.name, key));
        }
    }
    const auto rounding =
        has_matrix ? geometry::Rounding::none : formats::chosen_rounding(settings);
    if (format == Format::vrplib) {
        return read_vrplib(file, rounding, variant, warn);
    }
    RawInstance source = read_solomon(file, rounding.value_or(geometry::Rounding::none));
    if (variant.windows && settings.string("heuristics") == "classic") {
        source.vehicles.reset();  // HyFlex ignores it, and its solutions exceed it.
    }
    return source;
}

// These files count times in the unit of the travel times, if that is known.
void convert_file_times(RawInstance& source, const TimeSettings& times) {
    const double seconds = times.seconds.value_or(times.travel_seconds);
    if (seconds == 0 || !times.timed()) {
        return;
    }
    const auto convert = [&](double& time) { time = time * seconds / 60; };
    std::ranges::for_each(source.service, convert);
    for (RawVehicle& kind : source.fleet) {
        if (kind.max_duration) {
            convert(*kind.max_duration);
        }
    }
    for (Window& window : source.windows) {
        convert(window.ready);
        convert(window.due);
    }
}

// A benchmark file's nodes go by their names, or else by their places in it, from 1. Its capacity
// and its limits on a route hold where the table is blank.
void replace_fleet(RawInstance& source, const FleetTable& fleet, const TimeSettings& times) {
    if (!source.metadata.fleet.empty() || source.loads.size() > 1) {
        refuse(source, "this file describes its vehicles itself, so leave `fleet` out");
    }
    const RawVehicle usual = source.fleet.front();
    const formats::NameIndex names(source.metadata.stops.names);
    const auto find = [&](std::string_view text) {
        const int number = formats::to_integer(text).value_or(0);
        const std::optional<int> named = find_written(names, text);
        return named || number < 1 || number > source.nodes() ? named : std::optional(number - 1);
    };
    fleet.read(find, times, source);
    std::optional<int> capacity;
    for (int column = 0; column < fleet.columns().size(); ++column) {
        if (is_load_role(fleet.columns().role(column), "capacity") &&
            std::exchange(capacity, column)) {
            refuse(source, "this file has one kind of load, but the fleet has several capacities");
        }
    }
    fleet.add_capacities(capacity, "", source);
    read_window_columns(nullptr, &fleet.columns(), times, source);
    for (RawVehicle& kind : source.fleet) {
        kind.capacities[0] = kind.capacities[0] ? kind.capacities[0] : usual.capacities[0];
        kind.max_length = kind.max_length ? kind.max_length : usual.max_length;
        kind.max_duration = kind.max_duration ? kind.max_duration : usual.max_duration;
    }
    std::ranges::copy_if(source.fleet_places(), std::back_inserter(source.depots),
                         [&](int place) { return !source.is_depot(place); });
    source.vehicles.reset();
    source.metadata.stops.depots_numbered_first = false;
}

void apply_unit(RawInstance& source, const jm::Settings& settings) {
    Units& units = source.metadata.units;
    const Unit stated = unit_of(units.distance);
    const Unit unit = settings.has("unit") ? unit_of(settings.string("unit")) : stated;
    geometry::Metric& metric = source.metric;
    if (metric.formula() == geometry::Formula::great_circle) {
        if (unit.metres == 0) {
            refuse(source, "latitudes and longitudes give lengths, so `unit` must be m, km or mi");
        }
        metric = {metric.formula(), metric.points(), metric.rounding(), 1000 / unit.metres};
    } else if (!stated.symbol.empty() && stated.symbol != unit.symbol) {
        refuse(source, fmt::format("`unit` is {}, but the files say that distances are in {}; "
                                   "leave `unit` out",
                                   unit.symbol, stated.symbol));
    }
    if (!unit.symbol.empty()) {
        units.distance = unit.symbol;
        units.pace = unit.seconds > 0 ? 60 / unit.seconds : 0;
    }
}

}  // namespace

void refuse(const RawInstance& source, std::string_view cause) {
    throw jm::BadInput(fmt::format("{}: {}", source.file_name, cause));
}

InstanceFiles read_instance_files(jm::File file, const jm::Settings& settings,
                                  const Variant& variant, jm::Sink warn) {
    const Format format = format_of(file);
    formats::Sheets sheets(settings.string("sheets"), "stops|fleet|matrix|time_matrix");
    const jm::File stops = sheets.need(file, "stops", fit_of_stops);
    const std::optional<jm::File> fleet_file =
        settings.has("fleet") ? sheets.need(settings.file("fleet"), "fleet", fit_of_fleet)
                              : sheets.find(file, "fleet", fit_of_fleet);
    if (!fleet_file && settings.has("fleet_columns")) {
        throw jm::BadInput(
            "`fleet_columns` is set, but there is no fleet; give one with --set fleet=FILE");
    }
    RoadMatrices roads(file, sheets, settings, warn);
    sheets.check_setting();
    refuse_unsupported_sheets(file.name, sheets.left_over());
    std::optional<FleetTable> fleet;
    if (fleet_file) {
        fleet.emplace(*fleet_file, settings);
    }

    TimeSettings times{settings.has("time_unit")
                           ? std::optional(unit_of(settings.string("time_unit")).seconds)
                           : std::nullopt,
                       unit_of(roads.travel_unit()).seconds, settings.has("speed")};
    const bool has_matrix = roads.replaces_distances();
    RawInstance source = format == Format::table
                             ? read_stop_table(stops, {settings, times, fleet ? &*fleet : nullptr,
                                                       roads.any(), warn})
                             : read_benchmark(file, format, settings, variant, has_matrix, warn);
    std::move(roads).apply(source);
    if (const auto rounding = formats::chosen_rounding(settings);
        rounding && (has_matrix || format == Format::table)) {
        source.metric = formats::with_rounding(source.metric, *rounding);
    }
    apply_unit(source, settings);
    if (!source.times) {
        times.travel_seconds = unit_of(source.metadata.units.distance).seconds;
    }
    if (format != Format::table) {
        convert_file_times(source, times);
        if (fleet) {
            replace_fleet(source, *fleet, times);
        }
    }
    put_depots_in_place(source);
    source.metadata.sheets = sheets.roles();
    return {format, times, std::move(source)};
}

}  // namespace routing
