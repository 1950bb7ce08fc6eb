#include "routing/files/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "formats/table.hpp"
#include "formats/text.hpp"
#include "formats/tsplib_metric.hpp"
#include "routing/files/loads.hpp"
#include "routing/files/solomon.hpp"
#include "routing/files/stop_table.hpp"
#include "routing/files/vrplib.hpp"

namespace routing {
namespace {

struct Unit {
    double per_kilometre;  // Zero for a time.
    double per_minute;     // Zero for a length.
};

constexpr const char* unit_names = "m|km|mi|s|min|h";
constexpr auto unit_sizes =
    std::to_array<Unit>({{1000, 0}, {1, 0}, {1 / 1.609344, 0}, {0, 60}, {0, 1}, {0, 1.0 / 60}});

[[noreturn]] void refuse(const Source& source, std::string_view cause) {
    throw jm::BadInput(fmt::format("{}: {}", source.file_name, cause));
}

bool has_window_section(jm::File file) {
    const auto upper = [](char c) {
        return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    };
    return !std::ranges::search(file.content, std::string_view("TIME_WINDOW_SECTION"), {}, upper)
                .empty();
}

Source read_source(jm::File file, const jm::Settings& settings, const Variant& variant,
                   jm::Sink warn) {
    const bool solomon = has_solomon_layout(file);
    if (solomon && !variant.windows) {
        throw jm::BadInput(
            fmt::format("{}: this is a Solomon file, and this domain cannot keep time windows; use "
                        "--domain vrptw",
                        file.name));
    }
    const bool has_matrix = settings.has("matrix");
    const bool table =
        !solomon && !formats::looks_like_tsplib(file) &&
        (!formats::lower(file.name).ends_with(".vrp") || looks_like_stop_table(file));
    const auto rounding = formats::chosen_rounding(settings);
    Source source =
        table
            ? read_stop_table(file, settings.string("instance"), has_matrix, variant.windows, warn)
        : solomon
            ? read_solomon(file, rounding.value_or(geometry::Rounding::none))
            : read_vrplib(file, has_matrix ? geometry::Rounding::none : rounding, variant, warn);
    if (!table && settings.has("instance")) {
        refuse(source, "`instance` is set, but a VRPLIB or Solomon file holds only one");
    }
    if ((has_matrix || table) && rounding && rounding != geometry::Rounding::none) {
        warn("`rounding` is ignored: tables of stops and their matrices are never rounded");
    }
    if (has_matrix) {
        use_matrix(source, settings.file("matrix"), warn);
    }
    put_depot_first(source);
    return source;
}

void apply_unit(Source& source, const jm::Settings& settings) {
    const Unit& unit = unit_sizes.at(settings.integer("unit"));
    geometry::Metric& metric = source.metric;
    if (metric.formula() == geometry::Formula::great_circle) {
        if (unit.per_kilometre == 0) {
            refuse(source, "latitudes and longitudes give lengths, so `unit` must be m, km or mi");
        }
        metric = {metric.formula(), metric.points(), metric.rounding(), unit.per_kilometre};
    }
    Units& units = source.legend.units;
    units.distance = settings.string("unit");
    units.pace = unit.per_minute;
}

void apply_limits(Source& source, const jm::Settings& settings) {
    if (settings.has("capacity")) {
        source.legend.capacity = settings.real("capacity");
    }
    if (settings.has("vehicles")) {
        source.vehicles = static_cast<int>(settings.integer("vehicles"));
    }
    if (settings.has("max_length")) {
        source.max_length = settings.real("max_length");
    }
    if (settings.has("max_duration")) {
        source.max_duration = settings.real("max_duration");
    }
    if (settings.has("service_time")) {
        std::fill(source.service.begin() + 1, source.service.end(), settings.real("service_time"));
    }
}

void clear_depot(Source& source, jm::Sink warn) {
    const auto clear = [&](double& amount, std::string_view what) {
        if (amount != 0) {
            warn(fmt::format("{}: {} is the depot, so its {} of {} is ignored", source.file_name,
                             source.legend.stops.named()
                                 ? formats::in_quotes(source.legend.stops.name(depot))
                                 : fmt::format("stop {}", source.legend.depot_position + 1),
                             what, amount));
        }
        amount = 0;
    };
    clear(source.demands[depot], "demand");
    clear(source.service[depot], "service time");
}

void set_loads(Problem& problem, Source& source, jm::Sink warn) {
    const double total = std::accumulate(source.demands.begin(), source.demands.end(), 0.0);
    const std::optional<double> capacity = source.legend.capacity;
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
    source.legend.units.load_scale = loads.scale;
}

// Values that are believable only in another unit than the one they are read in.
void warn_of_mixed_units(const Source& source, const jm::Settings& settings, jm::Sink warn) {
    const std::string& unit = source.legend.units.distance;
    if (unit == "m" && settings.has("speed") && settings.real("speed") < 1000) {
        warn(fmt::format("`speed` is {0} metres an hour; for {0} km/h, --set speed={1}",
                         settings.real("speed"), 1000 * settings.real("speed")));
    }
    if (unit == "s" && source.max_duration < unlimited && source.max_duration > 24 * 60) {
        warn(fmt::format("`max_duration` is {} minutes, although the matrix is in seconds",
                         source.max_duration));
    }
    if (const double longest = std::ranges::max(source.service); unit == "s" && longest >= 120) {
        warn(
            fmt::format("service takes up to {} minutes, although the matrix is in seconds; a "
                        "column headed 'service (s)' is read as seconds",
                        rounded_text(longest)));
    }
}

// A table of bare numbers may be a benchmark, in which travel takes as long as the distance.
void take_distances_as_times(Source& source, jm::Sink warn) {
    Units& units = source.legend.units;
    if (source.times_have_unit || !units.distance.empty()) {
        refuse(source,
               "time windows need --set speed=DISTANCE_PER_HOUR, or --set unit=s|min|h if the "
               "matrix holds times");
    }
    warn(source.file_name + ": without `speed`, a leg is taken to last as long as its distance");
    units.time.clear();
}

void set_times(Problem& problem, Source& source, const jm::Settings& settings, jm::Sink warn) {
    Units& units = source.legend.units;
    if (settings.has("speed")) {
        if (units.timed()) {
            refuse(source, "`speed` has no meaning when `unit` says that the distances are times");
        }
        units.pace = settings.real("speed") / 60;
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
        refuse(source,
               "`max_duration` needs --set speed=DISTANCE_PER_HOUR, or --set unit=s|min|h if the "
               "matrix holds times");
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

jm::Parameters job_parameters() {
    namespace parameter = jm::parameter;
    constexpr double most = formats::max_magnitude;
    return {
        parameter::real("capacity", "", 0, most, "What a vehicle holds, in the demands' units."),
        parameter::integer("vehicles", "", 1, 1e9, "The most vehicles that may be used."),
        parameter::real("max_length", "", 0, most, "The longest route, in the distance's units."),
        parameter::real("max_duration", "", 0, most,
                        "The most minutes of travel and service on a route."),
        parameter::real("speed", "", 1e-9, 1e12,
                        "The distance covered in an hour, such as 40 for km or 40000 for m."),
        parameter::real("service_time", "", 0, most,
                        "The minutes spent at every stop, in place of the file's."),
        parameter::file("matrix", "A table of road distances or times, from row to column."),
        parameter::choice("unit", "", unit_names,
                          "What the distances are measured in. Latitudes and longitudes give km "
                          "unless this says m or mi."),
        formats::rounding_parameter(),
        formats::instance_parameter()};
}

std::uint32_t recognise_job(jm::Files files, std::string_view types) {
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

std::uint32_t recognise_timed_job(jm::Files files) {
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

Job read_job(jm::Files files, const jm::Settings& settings, const Variant& variant, jm::Sink warn) {
    if (files.size() != 1) {
        throw jm::BadInput(fmt::format(
            "a routing instance is one file, but {} were given; a matrix goes in --set matrix=FILE",
            files.size()));
    }
    Source source = read_source(files[0], settings, variant, warn);
    if (settings.has("unit")) {
        apply_unit(source, settings);
    }
    apply_limits(source, settings);
    clear_depot(source, warn);
    warn_of_mixed_units(source, settings, warn);

    Problem problem;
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
    problem.vehicle_cost = variant.vehicle_cost;
    problem.max_vehicles = source.vehicles.value_or(problem.max_vehicles);
    return {std::move(problem), std::move(source.legend)};
}

}  // namespace routing
