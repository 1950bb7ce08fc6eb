#include "routing/files/loaded_instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "formats/matrix_order.hpp"
#include "formats/rounding.hpp"
#include "formats/text.hpp"
#include "formats/tsplib.hpp"
#include "formats/units.hpp"
#include "routing/files/loads.hpp"
#include "routing/files/solomon.hpp"
#include "routing/files/stop_table.hpp"
#include "routing/files/vrplib.hpp"

namespace routing {
namespace {

using formats::among;
using formats::Unit;

constexpr const char* needs_speed =
    "--set speed=DISTANCE_PER_HOUR, or --set unit=s|min|h if the matrix holds times";

// All zeros for a word that is no unit.
Unit unit_or_none(std::string_view word) { return formats::unit_named(word).value_or(Unit{}); }

[[noreturn]] void refuse(const RawInstance& source, std::string_view cause) {
    throw jm::BadInput(fmt::format("{}: {}", source.file_name, cause));
}

bool has_window_section(jm::File file) {
    const auto upper = [](char c) {
        return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    };
    return !std::ranges::search(file.content, std::string_view("TIME_WINDOW_SECTION"), {}, upper)
                .empty();
}

enum class Format { table, vrplib, solomon };

Format format_of(jm::File file) {
    if (has_solomon_layout(file)) {
        return Format::solomon;
    }
    const bool table =
        !formats::looks_like_tsplib(file) &&
        (!formats::lower(file.name).ends_with(".vrp") || looks_like_stop_table(file));
    return table ? Format::table : Format::vrplib;
}

// `unit` is what the files say that distances are in.
TimeSettings time_settings(const jm::Settings& settings, std::string_view unit) {
    return {settings.has("time_unit")
                ? std::optional(unit_or_none(settings.string("time_unit")).seconds)
                : std::nullopt,
            unit_or_none(settings.has("unit") ? settings.string("unit") : unit).seconds,
            settings.has("speed")};
}

RawInstance read_benchmark(jm::File file, Format format, const jm::Settings& settings,
                           const Variant& variant, jm::Sink warn) {
    if (format == Format::solomon && !variant.windows) {
        throw jm::BadInput(
            fmt::format("{}: this is a Solomon file, and this domain cannot keep time windows; use "
                        "--domain vrptw",
                        file.name));
    }
    for (const char* key : {"instance", "columns", "depot"}) {
        if (settings.has(key)) {
            throw jm::BadInput(fmt::format(
                "{}: `{}` is for tables, and this is a VRPLIB or Solomon file", file.name, key));
        }
    }
    const auto rounding =
        settings.has("matrix") ? geometry::Rounding::none : formats::chosen_rounding(settings);
    if (format == Format::vrplib) {
        return read_vrplib(file, rounding, variant, warn);
    }
    RawInstance source = read_solomon(file, rounding.value_or(geometry::Rounding::none));
    if (settings.string("heuristics") == "classic") {
        source.vehicles.reset();  // HyFlex ignores it, and its solutions exceed it.
    }
    return source;
}

// These files count times in the distances' unit, if that is a time.
void convert_file_times(RawInstance& source, const TimeSettings& times) {
    const double seconds = times.seconds.value_or(times.travel_seconds);
    if (seconds == 0 || !times.timed()) {
        return;
    }
    const auto convert = [&](double& time) { time = time * seconds / 60; };
    std::ranges::for_each(source.service, convert);
    convert(source.max_duration);
    for (Window& window : source.windows) {
        convert(window.ready);
        convert(window.due);
    }
}

void apply_unit(RawInstance& source, const jm::Settings& settings) {
    Units& units = source.metadata.units;
    const Unit stated = unit_or_none(units.distance);
    const Unit unit = settings.has("unit") ? unit_or_none(settings.string("unit")) : stated;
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

RawInstance read_source(jm::File file, Format format, const jm::Settings& settings,
                        const Variant& variant, jm::Sink warn) {
    std::optional<formats::MatrixTable> matrix;
    if (settings.has("matrix")) {
        matrix = formats::read_matrix_table(settings.file("matrix"));
    }
    RawInstance source =
        format == Format::table
            ? read_stop_table(file, settings, time_settings(settings, matrix ? matrix->unit : ""),
                              variant.windows)
            : read_benchmark(file, format, settings, variant, warn);
    if (matrix) {
        use_matrix(source, std::move(*matrix), settings);
    }
    if (const auto rounding = formats::chosen_rounding(settings);
        rounding && (matrix || format == Format::table)) {
        source.metric = formats::with_rounding(source.metric, *rounding);
    }
    put_depot_first(source);
    apply_unit(source, settings);
    if (format != Format::table) {
        convert_file_times(source, time_settings(settings, source.metadata.units.distance));
    }
    return source;
}

void apply_limits(RawInstance& source, const jm::Settings& settings) {
    if (settings.has("capacity")) {
        source.metadata.capacity = settings.real("capacity");
    }
    if (settings.has("vehicles")) {
        source.vehicles = static_cast<int>(settings.integer("vehicles"));
    }
    if (settings.has("max_length")) {
        source.max_length = settings.real("max_length");
    }
    const TimeSettings times = time_settings(settings, source.metadata.units.distance);
    const auto minutes = [&](const char* key, double most_minutes, double most_hours) {
        const double value = settings.real(key);
        if (!times.seconds && value > 0 &&
            (times.travel_seconds == 1 ? value > most_minutes
                                       : times.travel_seconds == 3600 && value <= most_hours)) {
            refuse(source, fmt::format("`{0}` of {1} may be in {2}, as the distances are, or in "
                                       "min; say which with --set time_unit={2} or --set "
                                       "time_unit=min",
                                       key, value, source.metadata.units.distance));
        }
        return times.timed() ? times.minutes(value) : value;
    };
    if (settings.has("max_duration")) {
        source.max_duration = minutes("max_duration", 24 * 60, 24);
    }
    if (settings.has("service_time")) {
        std::fill(source.service.begin() + 1, source.service.end(), minutes("service_time", 60, 1));
    }
    source.times_have_unit = source.times_have_unit || times.seconds;
}

void check_depot(RawInstance& source, jm::Sink warn) {
    const std::string name = source.metadata.stops.named()
                                 ? formats::in_quotes(source.metadata.stops.name(depot))
                                 : fmt::format("stop {}", source.metadata.depot_position + 1);
    if (source.demands[depot] > 0) {
        refuse(source, fmt::format("{} is the depot, but has a demand of {}; DEPOT_SECTION says "
                                   "which node is the depot",
                                   name, source.demands[depot]));
    }
    if (const double service = std::exchange(source.service[depot], 0); service > 0) {
        if (!source.windows.empty() || source.max_duration < unlimited) {
            refuse(source, fmt::format("{} is the depot, but has a service time of {}; make it 0, "
                                       "and take any loading time off the depot's hours and "
                                       "`max_duration`",
                                       name, service));
        }
        warn(fmt::format("{}: {} is the depot, so times count from the end of its service",
                         source.file_name, name));
    }
}

void set_loads(Problem& problem, RawInstance& source, jm::Sink warn) {
    const double total = std::accumulate(source.demands.begin(), source.demands.end(), 0.0);
    const std::optional<double> capacity = source.metadata.capacity;
    if (total > max_total_load) {
        refuse(source,
               fmt::format("the demands add up to {}; the limit is {:g}", total, max_total_load));
    }
    if (total > 0 && !capacity) {
        refuse(source, fmt::format("the stops have demands, {} in all, so say what a vehicle "
                                   "holds with --set capacity=NUMBER",
                                   rounded_text(total)));
    }
    if (total == 0 && capacity && source.nodes() > 1) {
        warn(source.file_name + ": no stop has a demand, so the capacity limits nothing");
    }
    Loads loads = to_whole_loads(source.demands, capacity);
    if (!loads.exact) {
        warn(fmt::format("{}: demands are rounded to the nearest {:g}", source.file_name,
                         1 / loads.scale));
    }
    problem.demands = std::move(loads.demands);
    problem.capacity = loads.capacity;
    source.metadata.units.load_scale = loads.scale;
}

// The documented cost is for kilometres and minutes, and buys as much in any other unit. A file
// without a unit is taken to be in a thousandth of that where a vehicle would cost less than an
// arc. Solomon's layout keeps HyFlex's cost.
double default_vehicle_cost(const RawInstance& source, Format format, double cost, jm::Sink warn) {
    const Units& units = source.metadata.units;
    const Unit unit = unit_or_none(units.distance);
    cost *= unit.metres > 0 ? 1000 / unit.metres : unit.seconds > 0 ? 60 / unit.seconds : 1;
    double farthest = 0;
    for (int customer = 1; customer < source.nodes(); ++customer) {
        farthest = std::max(farthest, source.metric(depot, customer));
    }
    while (format != Format::solomon && unit.symbol.empty() && cost > 0 && cost < farthest) {
        cost *= 1000;
    }
    if (cost > 0 && cost < farthest) {
        warn(fmt::format(
            "vehicle_cost is {} by default, but stops lie up to {} from the depot, so more "
            "vehicles may be used to save distance; for the fewest vehicles, --set "
            "vehicle_cost={:.0f}",
            units.show_distance(cost), units.show_distance(farthest),
            std::min(std::pow(10, std::ceil(std::log10(farthest)) + 1), formats::max_magnitude)));
    }
    return std::min(cost, formats::max_magnitude);
}

// No vehicle is as slow as 200 metres an hour.
double speed_of(const RawInstance& source, const jm::Settings& settings, jm::Sink warn) {
    const double speed = settings.real("speed");
    if (source.metadata.units.distance != "m" || speed > 200) {
        return speed;
    }
    warn(
        fmt::format("`speed` is read as {} km/h, which is {} metres an hour", speed, 1000 * speed));
    return 1000 * speed;
}

// A table of bare numbers may be a benchmark, in which travel takes as long as the distance.
void take_distances_as_times(RawInstance& source, jm::Sink warn) {
    Units& units = source.metadata.units;
    if (source.times_have_unit || !units.distance.empty()) {
        refuse(source, fmt::format("time windows need {}", needs_speed));
    }
    warn(source.file_name + ": without `speed`, a leg is taken to last as long as its distance");
    units.time.clear();
}

void set_times(Problem& problem, RawInstance& source, const jm::Settings& settings, jm::Sink warn) {
    Units& units = source.metadata.units;
    if (settings.has("speed")) {
        if (units.timed()) {
            refuse(source, "`speed` has no meaning when `unit` says that the distances are times");
        }
        units.pace = speed_of(source, settings, warn) / 60;
    }
    const bool windowed = !source.windows.empty();
    if (windowed && !units.timed() && !units.time.empty()) {
        take_distances_as_times(source, warn);
    }
    const bool limited = source.max_duration < unlimited;
    const bool served = std::ranges::any_of(source.service, [](double time) { return time > 0; });
    if (units.timed()) {
        units.time = "min";
    } else if (units.time.empty()) {
        units.pace = limited || served || windowed ? 1 : 0;
    } else if (limited) {
        refuse(source, fmt::format("`max_duration` needs {}", needs_speed));
    }
    if (served && !limited && source.max_length < unlimited) {
        warn("service times do not count towards `max_length`; `max_duration` includes them");
    }
    problem.service = std::move(source.service);
    for (double& time : problem.service) {
        time *= units.pace;
    }
    for (const Window& window : source.windows) {
        problem.windows.push_back({window.ready * units.pace, window.due * units.pace});
    }
    problem.max_duration = limited ? source.max_duration * units.pace : unlimited;
}

}  // namespace

jm::Parameters instance_parameters() {
    namespace parameter = jm::parameter;
    constexpr double most = formats::max_magnitude;
    return {
        parameter::real("capacity", "", 0, most, "What a vehicle holds, in the demands' units."),
        parameter::integer("vehicles", "", 1, 1e9, "The most vehicles that may be used."),
        parameter::real("max_length", "", 0, most, "The longest route, in the distance's units."),
        parameter::real("max_duration", "", 0, most,
                        "The most minutes that a route may take, waiting included."),
        parameter::real("speed", "", 1e-9, 1e12,
                        "The distance covered in an hour, such as 40 for km or 40000 for m."),
        parameter::real("service_time", "", 0, most,
                        "The minutes spent at every stop, in place of the file's."),
        parameter::file("matrix", "A table of road distances or times, from row to column."),
        formats::matrix_order_parameter(),
        parameter::choice("unit", "", "m|km|mi|s|min|h",
                          "What the distances are measured in. Latitudes and longitudes give km "
                          "unless this says m or mi."),
        parameter::choice("time_unit", "", "s|min|h",
                          "What times without a unit are in, in place of minutes."),
        formats::columns_parameter(),
        parameter::string("depot", "", "The name of the depot in a table of stops."),
        formats::rounding_parameter(),
        formats::instance_parameter()};
}

std::uint32_t recognise_instance(jm::Files files, std::string_view types) {
    if (files.size() != 1 || has_solomon_layout(files[0])) {
        return JM_FOREIGN;
    }
    if (!formats::looks_like_tsplib(files[0])) {
        return looks_like_stop_table(files[0]) ? JM_READABLE : JM_FOREIGN;
    }
    if (has_window_section(files[0])) {
        return JM_FOREIGN;
    }
    const std::string type = formats::tsplib_type(files[0]);
    if (among(type, types)) {
        return JM_RECOGNISED;
    }
    return type.empty() || type.ends_with("VRP") ? JM_READABLE : JM_FOREIGN;
}

std::uint32_t recognise_timed_instance(jm::Files files) {
    if (files.size() != 1) {
        return JM_FOREIGN;
    }
    if (has_solomon_layout(files[0])) {
        return JM_RECOGNISED;
    }
    if (!formats::looks_like_tsplib(files[0])) {
        return has_window_columns(files[0]) ? JM_READABLE : JM_FOREIGN;
    }
    const std::string type = formats::tsplib_type(files[0]);
    const bool closed = type.empty() || among(type, "VRP|CVRP|DCVRP|ACVRP");
    return among(type, "VRPTW|CVRPTW") || (closed && has_window_section(files[0])) ? JM_RECOGNISED
                                                                                   : JM_FOREIGN;
}

LoadedInstance load_instance(jm::Files files, const jm::Settings& settings, const Variant& variant,
                             jm::Sink warn) {
    if (files.size() != 1) {
        throw jm::BadInput(fmt::format(
            "a routing instance is one file, but {} were given; a matrix goes in --set matrix=FILE",
            files.size()));
    }
    const Format format = format_of(files[0]);
    RawInstance source = read_source(files[0], format, settings, variant, warn);
    apply_limits(source, settings);
    check_depot(source, warn);

    Problem problem;
    problem.vehicle_cost = variant.vehicle_cost_given
                               ? variant.vehicle_cost
                               : default_vehicle_cost(source, format, variant.vehicle_cost, warn);
    set_loads(problem, source, warn);
    set_times(problem, source, settings, warn);
    if (variant.windows && problem.windows.empty()) {
        warn(source.file_name +
             ": found no time windows; a table gives them in columns named ready and due");
        problem.windows.resize(source.nodes());
    }
    problem.metric = std::move(source.metric);
    problem.open = variant.open;
    problem.max_length = source.max_length;
    problem.max_vehicles = source.vehicles.value_or(problem.max_vehicles);
    return {std::move(problem), std::move(source.metadata)};
}

}  // namespace routing
