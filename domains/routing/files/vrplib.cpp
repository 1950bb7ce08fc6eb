#include "routing/files/vrplib.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"
#include "formats/tsplib_metric.hpp"

namespace routing {
namespace {

using formats::Tsplib;

void check_keywords(const Tsplib& file, bool windows) {
    if (!windows && file.has("TIME_WINDOW_SECTION")) {
        file.fail("TIME_WINDOW_SECTION",
                  "this domain cannot keep time windows; use --domain vrptw");
    }
    file.allow_only({"CAPACITY", "DISTANCE", "SERVICE_TIME", "VEHICLES", "DEMAND_SECTION",
                     "SERVICE_TIME_SECTION", "TIME_WINDOW_SECTION", "DEPOT_SECTION"});
}

// Many files have no EOF, and some no closing -1. One with neither may have lost its end.
int read_depot(const Tsplib& file) {
    constexpr std::string_view section = "DEPOT_SECTION";
    if (!file.has(section) && (file.has("EOF") || file.word("TYPE").ends_with("TSP"))) {
        return 0;
    }
    const std::vector<int> depots = file.node_list(section, file.dimension());
    if (!file.has("EOF") && file.text(section).find("-1") == std::string_view::npos) {
        file.fail(section, "DEPOT_SECTION has no closing -1; the file may have been cut short");
    }
    if (depots.size() != 1) {
        file.fail(section, fmt::format("DEPOT_SECTION lists {} depots; there must be exactly one",
                                       depots.size()));
    }
    return depots.front() - 1;
}

std::vector<double> read_service(const Tsplib& file, int depot_position) {
    if (file.has("SERVICE_TIME_SECTION")) {
        if (file.has("SERVICE_TIME")) {
            file.fail("SERVICE_TIME", "give SERVICE_TIME or SERVICE_TIME_SECTION, but not both");
        }
        return file.per_node("SERVICE_TIME_SECTION", 1, 0);
    }
    std::vector<double> service(file.dimension(), file.number("SERVICE_TIME").value_or(0));
    service[depot_position] = 0;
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

std::optional<int> read_fleet(const Tsplib& file) {
    if (!file.has("VEHICLES")) {
        return std::nullopt;
    }
    const std::optional<int> vehicles = formats::to_integer(file.text("VEHICLES"));
    if (!vehicles || *vehicles < 1) {
        file.fail("VEHICLES", fmt::format("VEHICLES: {} is not a whole number from 1 up",
                                          formats::in_quotes(file.text("VEHICLES"))));
    }
    return vehicles;
}

}  // namespace

RawInstance read_vrplib(jm::File file, std::optional<geometry::Rounding> chosen,
                        const Variant& variant, jm::Sink warn) {
    const Tsplib vrplib(file);
    check_keywords(vrplib, variant.windows);
    RawInstance source;
    source.file_name = file.name;
    source.metric = formats::read_metric(vrplib, chosen, warn, variant.euclidean);
    const bool loaded = vrplib.has("CAPACITY") || vrplib.has("DEMAND_SECTION");
    source.demands =
        loaded ? vrplib.per_node("DEMAND_SECTION", 1, 0) : std::vector<double>(vrplib.dimension());
    source.vehicles = read_fleet(vrplib);

    Metadata& metadata = source.metadata;
    metadata.name = formats::shortened(vrplib.name(), 200);
    metadata.capacity = vrplib.number("CAPACITY");
    metadata.units.distance = vrplib.unit();
    metadata.stops.names = vrplib.node_names();
    metadata.depot_position = read_depot(vrplib);
    metadata.stops.places = formats::read_display_points(vrplib);
    metadata.stops.geographic =
        source.metric.formula() == geometry::Formula::geo && !vrplib.has("DISPLAY_DATA_SECTION");

    // SCALE multiplies distances, and so the times and limits that are compared with them.
    const double scale = vrplib.number("SCALE").value_or(1);
    source.service = read_service(vrplib, metadata.depot_position);
    bool served = false;
    for (double& time : source.service) {
        time *= scale;
        served = served || time > 0;
    }
    if (vrplib.has("TIME_WINDOW_SECTION") ||
        (variant.windows && vrplib.word("TYPE").ends_with("TW"))) {
        source.windows = read_windows(vrplib, scale);
        show_windows(source);
    }
    // Published files write a DISTANCE of 0 for no limit.
    if (const double limit = vrplib.number("DISTANCE").value_or(0); limit > 0) {
        (served ? source.max_duration : source.max_length) = limit * scale;
    }
    return source;
}

}  // namespace routing
