#include "routing/files/vrplib.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/text.hpp"
#include "formats/tsplib_metric.hpp"
#include "routing/files/unsupported_rules.hpp"
#include "routing/files/vrplib_fleet.hpp"

namespace routing {
namespace {

using formats::Tsplib;

void check_keywords(const Tsplib& file) {
    refuse_unsupported_keywords(file);
    file.allow_only({"CAPACITY",
                     "DISTANCE",
                     "SERVICE_TIME",
                     "VEHICLES",
                     "DEMAND_SECTION",
                     "SERVICE_TIME_SECTION",
                     "TIME_WINDOW_SECTION",
                     "DEPOT_SECTION",
                     "PRIZE_SECTION",
                     "CAPACITY_SECTION",
                     "VEHICLES_DEPOT_SECTION",
                     "VEHICLES_ALLOWED_CLIENTS_SECTION",
                     "VEHICLES_FIXED_COST",
                     "VEHICLES_FIXED_COST_SECTION",
                     "VEHICLES_UNIT_DISTANCE_COST",
                     "VEHICLES_UNIT_DISTANCE_COST_SECTION",
                     "VEHICLES_MAX_DURATION",
                     "VEHICLES_MAX_DURATION_SECTION",
                     "VEHICLES_MAX_DISTANCE",
                     "VEHICLES_MAX_DISTANCE_SECTION"});
}

// Many files have no EOF, and some no closing -1. One with neither may have lost its end.
std::vector<int> read_depots(const Tsplib& file) {
    constexpr std::string_view section = "DEPOT_SECTION";
    if (!file.has(section) && (file.has("EOF") || file.word("TYPE").ends_with("TSP"))) {
        return {0};
    }
    std::vector<int> depots = file.node_list(section, file.dimension());
    if (!file.has("EOF") && file.text(section).find("-1") == std::string_view::npos) {
        file.fail(section, "DEPOT_SECTION has no closing -1; the file may have been cut short");
    }
    if (depots.empty() || depots.size() > max_kinds ||
        std::set(depots.begin(), depots.end()).size() < depots.size()) {
        file.fail(section,
                  fmt::format("DEPOT_SECTION must list from 1 to {} depots, each once", max_kinds));
    }
    std::ranges::for_each(depots, [](int& node) { --node; });
    return depots;
}

// A line has the node and a demand for each load.
std::vector<std::vector<double>> read_loads(const Tsplib& file) {
    constexpr std::string_view section = "DEMAND_SECTION";
    const int nodes = file.dimension();
    if (!file.has("CAPACITY") && !file.has("CAPACITY_SECTION") && !file.has(section)) {
        return {std::vector<double>(nodes)};
    }
    std::string_view body = formats::trim(file.text(section));
    std::string_view line = formats::take_line(body);
    int count = -1;
    while (formats::to_number(formats::take_token(line))) {
        ++count;
    }
    count = file.has("CAPACITY_SECTION") && count > 1 && count <= max_loads ? count : 1;
    const std::vector<double> demands = file.per_node(section, count, 0);
    std::vector<std::vector<double>> loads(count, std::vector<double>(nodes));
    for (std::size_t at = 0; at < demands.size(); ++at) {
        loads[at % count][at / count] = demands[at];
    }
    return loads;
}

// A customer without a prize must be served.
std::vector<double> read_prizes(const Tsplib& file) {
    std::vector<double> prizes = file.per_node("PRIZE_SECTION", 1, 0);
    std::ranges::replace(prizes, 0.0, unlimited);
    return prizes;
}

std::vector<double> read_service(const Tsplib& file, const std::vector<int>& depots) {
    if (file.has("SERVICE_TIME_SECTION")) {
        if (file.has("SERVICE_TIME")) {
            file.fail("SERVICE_TIME", "give SERVICE_TIME or SERVICE_TIME_SECTION, but not both");
        }
        return file.per_node("SERVICE_TIME_SECTION", 1, 0);
    }
    std::vector<double> service(file.dimension(), file.number("SERVICE_TIME").value_or(0));
    for (const int position : depots) {
        service[position] = 0;
    }
    return service;
}

std::vector<Window> read_windows(const Tsplib& file, double scale) {
    constexpr std::string_view section = "TIME_WINDOW_SECTION";
    const std::vector<double> times = file.per_node(section, 2, 0);
    std::vector<Window> windows;
    for (std::size_t at = 0; at < times.size(); at += 2) {
        if (times[at] > times[at + 1]) {
            file.fail(section, fmt::format("{}: node {} is ready at {}, after it is due at {}",
                                           section, at / 2 + 1, times[at], times[at + 1]));
        }
        windows.push_back({times[at] * scale, times[at + 1] * scale});
    }
    return windows;
}

}  // namespace

RawInstance read_vrplib(jm::File file, std::optional<geometry::Rounding> chosen,
                        const Variant& variant, jm::Sink warn) {
    const Tsplib vrplib(file);
    check_keywords(vrplib);
    RawInstance source;
    source.file_name = file.name;
    // The literature on mixed fleets does not round.
    const bool exact = vrplib.word("TYPE") == "HFVRP" || vrplib.has("TIME_WINDOW_SECTION");
    source.metric = formats::read_metric(vrplib, chosen, warn,
                                         exact ? geometry::Rounding::none : variant.euclidean);
    source.loads = read_loads(vrplib);
    source.depots = read_depots(vrplib);
    if (vrplib.has("PRIZE_SECTION")) {
        source.penalties = read_prizes(vrplib);
    }

    Metadata& metadata = source.metadata;
    metadata.name = formats::shortened(vrplib.name(), 200);
    metadata.units.loads.resize(source.loads.size());
    for (std::size_t load = 0; load < source.loads.size(); ++load) {
        metadata.units.loads[load].name = std::to_string(load + 1);
    }
    metadata.units.distance = vrplib.unit();
    metadata.stops.names = vrplib.node_names();
    metadata.stops.depots_numbered_first = true;
    metadata.stops.places = formats::read_display_points(vrplib);
    metadata.stops.geographic =
        source.metric.formula() == geometry::Formula::geo && !vrplib.has("DISPLAY_DATA_SECTION");

    // SCALE multiplies distances, and so the times and limits that are compared with them.
    const double scale = vrplib.number("SCALE").value_or(1);
    source.service = read_service(vrplib, source.depots);
    for (double& time : source.service) {
        time *= scale;
    }
    if (vrplib.has("TIME_WINDOW_SECTION") || vrplib.word("TYPE").ends_with("TW")) {
        source.windows = read_windows(vrplib, scale);
        show_windows(source);
    }
    read_vrplib_fleet(vrplib, source);
    return source;
}

}  // namespace routing
