#include "routing/files/loaded_instance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/matrix_order.hpp"
#include "formats/roads.hpp"
#include "formats/rounding.hpp"
#include "formats/text.hpp"
#include "formats/tsplib.hpp"
#include "formats/units.hpp"
#include "routing/files/fleet.hpp"
#include "routing/files/solomon.hpp"
#include "routing/files/stop_table.hpp"

namespace routing {
namespace {

using formats::among;
using formats::Unit;

constexpr const char* needs_speed =
    "--set speed=DISTANCE_PER_HOUR, or --set time_matrix=FILE, or --set unit=s|min|h if the matrix "
    "holds times";

bool has_window_section(jm::File file) {
    const auto upper = [](char c) {
        return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    };
    return !std::ranges::search(file.content, std::string_view("TIME_WINDOW_SECTION"), {}, upper)
                .empty();
}

// Types that ask for more than the model has are claimed too, so that their cause is told.
std::string_view domain_for(std::string type, bool windows) {
    const bool timed = type.ends_with("TW") || type == "MTVRPTWR";
    type.resize(type.size() - (type.ends_with("TW") ? 2 : 0));
    if (among(type, "OVRP|AOVRP|MOCVRP")) {
        return type == "MOCVRP" ? "mocvrp" : "ovrp";
    }
    const bool closed = among(
        type, "VRP|CVRP|DCVRP|ACVRP|ADCVRP|HFVRP|MDVRP|SDVRP|PCVRP|GVRP|VRPB|MTVRPTWR|PDP|VRPSPD");
    return (closed || type.empty()) && (timed || windows) ? "vrptw" : closed ? "cvrp" : "";
}

void check_depot(RawInstance& source, int node, jm::Sink warn) {
    const Stops& stops = source.metadata.stops;
    const std::string name = stops.named() ? formats::in_quotes(stops.name(node))
                             : node == depot
                                 ? fmt::format("stop {}", source.metadata.depot_position + 1)
                                 : stops.name(node);
    const char* role = stops.further_depots > 0 ? "where vehicles start or end" : "the depot";
    for (const std::vector<double>& demands : source.loads) {
        if (demands[node] > 0) {
            refuse(
                source,
                fmt::format("{} is {}, but has a demand of {}; DEPOT_SECTION says "
                            "which nodes are depots{}",
                            name, role, demands[node],
                            source.fleet_file.empty() ? "" : ", as do the fleet's start and end"));
        }
    }
    if (!source.penalties.empty()) {
        source.penalties[node] = unlimited;
    }
    if (const double service = std::exchange(source.service[node], 0); service > 0) {
        if (source.has_windows() || source.limits_duration()) {
            refuse(source, fmt::format("{} is {}, but has a service time of {}; make it 0, "
                                       "and take any loading time off the depot's hours and "
                                       "`max_duration`",
                                       name, role, service));
        }
        warn(fmt::format("{}: {} is {}, so times count from the end of its service",
                         source.file_name, name, role));
    }
}

// The documented cost is for kilometres and minutes, and buys as much in any other unit. A file
// without a unit is taken to be in a thousandth of that where a vehicle would cost less than an
// arc. Solomon's layout keeps HyFlex's cost.
double default_vehicle_cost(const RawInstance& source, Format format, double cost, jm::Sink warn) {
    const Units& units = source.metadata.units;
    const Unit unit = unit_of(units.distance);
    cost *= unit.metres > 0 ? 1000 / unit.metres : unit.seconds > 0 ? 60 / unit.seconds : 1;
    double farthest = 0;
    for (int customer = 1; customer < source.nodes(); ++customer) {
        const double length = source.metric(depot, customer);
        farthest = length < unlimited ? std::max(farthest, length) : farthest;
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
    if (source.times) {
        if (settings.has("speed") || units.timed()) {
            refuse(
                source,
                units.timed()
                    ? "`unit` says that the distances are times, so leave the matrix of times out"
                    : "a matrix gives the travel times, so leave `speed` out");
        }
        units.pace = 60 / source.seconds_in_times;
    } else if (settings.has("speed")) {
        if (units.timed()) {
            refuse(source, "`speed` has no meaning when `unit` says that the distances are times");
        }
        units.pace = speed_of(source, settings, warn) / 60;
    }
    const bool windowed = source.has_windows();
    if (windowed && !units.timed() && !units.time.empty()) {
        take_distances_as_times(source, warn);
    }
    const bool limited = source.limits_duration();
    const bool served = std::ranges::any_of(source.service, [](double time) { return time > 0; });
    if (units.timed()) {
        units.time = "min";
    } else if (units.time.empty()) {
        units.pace = limited || served || windowed ? 1 : 0;
    } else if (limited) {
        refuse(source, fmt::format("`max_duration` needs {}", needs_speed));
    }
    if (served && !limited && !windowed && source.fleet.front().max_length) {
        warn("service times do not count towards `max_length`; `max_duration` includes them");
    }
    problem.service = source.service;
    for (double& time : problem.service) {
        time *= units.pace;
    }
    for (const Window& window : source.windows) {
        problem.windows.push_back({window.ready * units.pace, window.due * units.pace});
    }
    problem.times = std::move(source.times);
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
        parameter::of_type(JM_BOOLEAN, "open", "",
                           "Whether routes end at their last stop; by default in ovrp, and in "
                           "mocvrp for a file of TYPE : OVRP."),
        parameter::file("fleet", "A table with a row for each kind of vehicle."),
        parameter::file("matrix",
                        "Road distances, times or both: a square table, a table of pairs, or the "
                        "JSON of OSRM or Google."),
        parameter::file("time_matrix", "Travel times beside the distances, in the same forms."),
        formats::two_way_parameter(),
        formats::matrix_order_parameter(),
        parameter::choice("unit", "", "m|km|mi|s|min|h",
                          "What the distances are measured in. Latitudes and longitudes give km "
                          "unless this says m or mi."),
        parameter::choice("time_unit", "", "s|min|h",
                          "What times without a unit are in, in place of minutes."),
        formats::columns_parameter(),
        parameter::string("fleet_columns", "", "The same for the columns of the fleet."),
        formats::sheets_parameter(),
        parameter::string("depot", "", "The name of the depot in a table of stops."),
        formats::rounding_parameter(),
        formats::instance_parameter()};
}

std::uint32_t recognise_instance(jm::Files files, std::string_view domain) {
    if (files.size() != 1) {
        return JM_FOREIGN;
    }
    if (formats::is_workbook(files[0])) {
        return formats::any_table(files[0], [](jm::File) { return true; }) ? JM_READABLE
                                                                           : JM_FOREIGN;
    }
    if (has_solomon_layout(files[0])) {
        return domain == "vrptw" ? JM_RECOGNISED : JM_READABLE;
    }
    if (!formats::looks_like_tsplib(files[0])) {
        return looks_like_stop_table(files[0]) ? JM_READABLE : JM_FOREIGN;
    }
    const std::string type = formats::tsplib_type(files[0]);
    if (domain == domain_for(type, has_window_section(files[0]))) {
        return JM_RECOGNISED;
    }
    return type.empty() || type.find("VRP") != std::string::npos ? JM_READABLE : JM_FOREIGN;
}

LoadedInstance load_instance(jm::Files files, const jm::Settings& settings, const Variant& variant,
                             jm::Sink warn) {
    if (files.size() != 1) {
        throw jm::BadInput(fmt::format(
            "a routing instance is one file, but {} were given; a matrix goes in --set matrix=FILE",
            files.size()));
    }
    const bool open = settings.has("open") ? settings.boolean("open") : variant.open;
    InstanceFiles read = read_instance_files(files[0], settings, variant, warn);
    RawInstance& source = read.source;
    Metadata& metadata = source.metadata;
    if (std::ranges::count(source.penalties, unlimited) == std::ssize(source.penalties)) {
        source.penalties.clear();
    }
    metadata.priced = !metadata.fleet.empty() || !source.penalties.empty() ||
                      source.fleet.front().fixed_cost || source.fleet.front().distance_cost;
    apply_limits(read, settings,
                 variant.vehicle_cost_given ? std::optional(variant.vehicle_cost) : std::nullopt,
                 warn);
    check_depot(source, depot, warn);
    for (int node = metadata.stops.customers + 1; node < source.nodes(); ++node) {
        check_depot(source, node, warn);
    }
    if (variant.windows && !source.has_windows() && source.fleet_file.empty()) {
        warn(source.file_name +
             ": found no time windows; a table gives them in columns named ready and due");
    }

    // A cost of the domain's own making has no place beside those that the input states.
    const FleetDefaults defaults{
        open, metadata.priced || variant.vehicle_cost_given
                  ? 0
                  : default_vehicle_cost(source, read.format, variant.vehicle_cost, warn)};
    Problem problem;
    set_times(problem, source, settings, warn);
    set_fleet(problem, source, defaults, warn);
    problem.metric = std::move(source.metric);
    problem.depots = metadata.stops.further_depots + 1;
    problem.penalties = std::move(source.penalties);
    problem.close_missing_roads();
    if (variant.windows && problem.windows.empty()) {
        problem.windows.resize(problem.nodes());
    }
    return {std::move(problem), std::move(metadata)};
}

}  // namespace routing
