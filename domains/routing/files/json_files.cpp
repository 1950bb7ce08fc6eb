#include "routing/files/json_files.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "formats/rounding.hpp"
#include "formats/text.hpp"
#include "routing/files/sheet.hpp"

namespace routing {
namespace {

using Json = nlohmann::ordered_json;

// Whole numbers print without a decimal point.
Json number(double value) {
    const bool whole = value == std::floor(value) && std::abs(value) < 1e15;
    return whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json describe(const Sheet& sheet, const std::vector<Sheet::Cell>& cells,
              Json facts = Json::object()) {
    auto heading = sheet.headings().begin();
    for (const Sheet::Cell& cell : cells) {
        const auto* text = std::get_if<std::string>(&cell);
        facts[*heading++] = text != nullptr ? Json(*text) : number(std::get<double>(cell));
    }
    return facts;
}

Json describe(const Trip& trip, int route, const Problem& problem, const Metadata& metadata) {
    const Units& units = metadata.units;
    Json facts{{"route", route}};
    if (!metadata.fleet.empty()) {
        const VehicleKind& kind = problem.fleet[trip.kind];
        facts["vehicle"] = metadata.vehicle(trip.kind, route);
        facts["start"] = metadata.stops.name(kind.start);
        facts["end"] = kind.open() ? Json() : Json(metadata.stops.name(kind.end));
        facts["cost"] = kind.fixed_cost + trip.length * kind.distance_cost;
    }
    facts["load"] = number(units.load(trip.load(0)));
    for (std::size_t load = 0; load < units.loads.size() && units.loads.size() > 1; ++load) {
        if (!units.loads[load].name.empty()) {
            facts["load_" + units.loads[load].name] = number(units.load(trip.load(load), load));
        }
    }
    facts["distance"] = trip.length;
    if (units.timed()) {
        facts["duration"] = trip.duration / units.pace;
        facts["departure"] = trip.visits.front().start / units.pace;
    }
    return facts;
}

Json position(const Stops& stops, int node) {
    return stops.places.empty() ? Json() : Json{stops.places[node].x, stops.places[node].y};
}

std::string feature(const Stops& stops, const char* type, Json coordinates, Json properties) {
    Json made{{"type", "Feature"}, {"geometry", nullptr}, {"properties", std::move(properties)}};
    if (!stops.places.empty()) {
        made["geometry"] = {{"type", type}, {"coordinates", std::move(coordinates)}};
    }
    return made.dump();
}

class JsonReader {
    using Json = nlohmann::json;  // The ordered kind looks through all keys for each new one.

public:
    JsonReader(jm::File file, jm::Sink warn) : file_(file), warn_(warn) {}

    Listing read() const {
        const Json document = formats::parse_json(file_);
        if (document.contains("features")) {
            return read_features(document["features"]);
        }
        return read_entry(document.contains("solutions") ? first_of(document["solutions"])
                                                         : document);
    }

private:
    const Json& first_of(const Json& solutions) const {
        if (list(solutions, "solutions").empty()) {
            fail("it holds no solution");
        }
        if (solutions.size() > 1) {
            warn_(fmt::format("{}: taking the first of its {} solutions", file_.name,
                              solutions.size()));
        }
        return solutions.front();
    }

    Listing read_entry(const Json& entry) const {
        if (!entry.contains("routes")) {
            fail("found no \"routes\"");
        }
        Listing listing;
        for (const Json& route : list(entry["routes"], "routes")) {
            const Json::json_pointer place(fmt::format("/details/{}/route", listing.routes.size()));
            listing.routes.push_back(
                {entry.contains(place) ? formats::to_integer(entry[place].dump()) : std::nullopt,
                 read_route(route, "routes"),
                 vehicle_at(entry, fmt::format("/route_vehicles/{}", listing.routes.size()))});
        }
        const auto names = entry.find("names");
        if (names == entry.end() || !names->is_array()) {
            return listing;
        }
        for (ListedRoute& route : listing.routes) {
            for (Listed& stop : route.stops) {
                const auto index = static_cast<std::size_t>(stop.number.value_or(-1));
                if (index < names->size() && (*names)[index].is_string()) {
                    stop.name = (*names)[index].get<std::string>();
                }
            }
        }
        return listing;
    }

    Listing read_features(const Json& features) const {
        Listing listing;
        for (const Json& item : list(features, "features")) {
            if (item.contains("properties") && item["properties"].contains("stops") &&
                item["properties"]["stops"].is_array()) {
                const Json& facts = item["properties"];
                listing.routes.push_back({formats::to_integer(facts.value("route", Json()).dump()),
                                          read_route(facts["stops"], "stops"),
                                          vehicle_at(facts, "/vehicle")});
            }
        }
        // Without routes, the depots and the unserved stops remain.
        const auto is_stop = [](const Json& item) {
            return item.contains(Json::json_pointer("/properties/route"));
        };
        if (listing.routes.empty() && features.size() != 1 &&
            (features.empty() || !std::ranges::all_of(features, [&](const Json& item) {
                 return is_stop(item) && item["properties"]["route"].is_null();
             }))) {
            fail("no feature has a list of \"stops\"");
        }
        return listing;
    }

    static std::string vehicle_at(const Json& value, const std::string& path) {
        const Json::json_pointer place(path);
        return !value.contains(place) || value[place].is_null() ? ""
               : value[place].is_string()                       ? value[place].get<std::string>()
                                                                : value[place].dump();
    }

    std::vector<Listed> read_route(const Json& route, std::string_view member) const {
        std::vector<Listed> stops;
        for (const Json& stop : list(route, member)) {
            if (stop.is_string()) {
                stops.push_back({{}, stop.get<std::string>()});
            } else if (const auto customer = formats::to_integer(stop.dump())) {
                stops.push_back({customer, {}});
            } else {
                fail(fmt::format("{} in \"{}\" is neither a customer's number nor a name",
                                 formats::in_quotes(stop.dump()), member));
            }
        }
        return stops;
    }

    const Json::array_t& list(const Json& value, std::string_view member) const {
        if (!value.is_array()) {
            fail(fmt::format("expected a list in \"{}\", but found {}", member,
                             formats::in_quotes(value.dump())));
        }
        return value.get_ref<const Json::array_t&>();
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw jm::BadInput(fmt::format("{}: {}", file_.name, cause));
    }

    jm::File file_;
    jm::Sink warn_;
};

}  // namespace

std::string write_json(const NumberedTrips& plan, const Problem& problem,
                       const Metadata& metadata) {
    const std::vector<Trip>& trips = plan.trips;
    const Stops& stops = metadata.stops;
    const Sheet sheet(problem, metadata, Sheet::Places::hidden);
    Json routes = Json::array();
    Json vehicles = Json::array();
    Json details = Json::array();
    for (const Trip& trip : trips) {
        const int own_number = plan.numbers[routes.size()];
        Json& route = routes.emplace_back();
        vehicles.push_back(metadata.vehicle(trip.kind, own_number));
        Json& detail = details.emplace_back(describe(trip, own_number, problem, metadata));
        for (const Waypoint& visit : trip.customers()) {
            route.push_back(stops.number(visit.node));
            if (stops.named() || !stops.columns.empty()) {
                detail["stops"].push_back(describe(sheet, sheet.row(visit)));
            }
        }
    }
    const Costs costs(problem, trips);
    Json members{{"vehicles", trips.size()},    {"distance", costs.length},
                 {"routes", std::move(routes)}, {"route_vehicles", std::move(vehicles)},
                 {"unserved", Json::array()},   {"details", std::move(details)}};
    for (const auto& [customer, reason] : plan.unserved) {
        members["unserved"].push_back(stops.number(customer));
        members["unserved_details"].push_back({{"name", stops.name(customer)},
                                               {"penalty", number(problem.penalty(customer))},
                                               {"reason", reason}});
    }
    if (metadata.priced) {
        members["costs"] = {
            {"fixed", costs.vehicles}, {"distance", costs.driving}, {"penalties", costs.penalties}};
    }
    for (int node = 0; node < std::ssize(stops.names); ++node) {
        members["names"][stops.number(node)] = stops.names[node];
    }
    if (formats::rounding_applies(problem.metric)) {
        members["rounding"] = formats::name_of(problem.metric.rounding());
    }
    for (const auto& [key, roles] : {std::pair("columns", &metadata.columns),
                                     std::pair("fleet_columns", &metadata.fleet_columns),
                                     std::pair("sheets", &metadata.sheets)}) {
        for (const auto& [column, role] : *roles) {
            members[key][column] = role;
        }
    }
    return members.dump();
}

std::string write_geojson(const NumberedTrips& plan, const Problem& problem,
                          const Metadata& metadata) {
    const std::vector<Trip>& trips = plan.trips;
    const Stops& stops = metadata.stops;
    const Sheet sheet(problem, metadata, Sheet::Places::hidden);
    const auto point = [&](const Waypoint& visit, Json facts) {
        return feature(stops, "Point", position(stops, visit.node),
                       describe(sheet, sheet.row(visit), std::move(facts)));
    };
    std::string lines;
    std::string points = point({}, {{"route", nullptr}, {"position", 0}});
    for (int node = problem.customers() + 1; node < problem.nodes(); ++node) {
        points += ",\n" + point({node}, {{"route", nullptr}, {"position", 0}});
    }
    for (std::size_t index = 0; index < trips.size(); ++index) {
        const Trip& trip = trips[index];
        const int route = plan.numbers[index];
        Json path;
        for (const Waypoint& visit : trip.visits) {
            path.push_back(position(stops, visit.node));
        }
        Json facts = describe(trip, route, problem, metadata);
        for (const Waypoint& visit : trip.customers()) {
            facts["stops"].push_back(stops.name(visit.node));
            Json own{{"route", route}, {"position", facts["stops"].size()}};
            if (!metadata.fleet.empty()) {
                own["vehicle"] = facts["vehicle"];
            }
            points += ",\n" + point(visit, std::move(own));
        }
        lines += feature(stops, "LineString", std::move(path), std::move(facts)) + ",\n";
    }
    for (const auto& [customer, reason] : plan.unserved) {
        points +=
            ",\n" +
            feature(stops, "Point", position(stops, customer),
                    describe(sheet, sheet.unserved_row(customer),
                             {{"route", nullptr}, {"position", nullptr}, {"reason", reason}}));
    }
    return "{\"type\":\"FeatureCollection\",\"features\":[\n" + lines + points + "\n]}\n";
}

Listing read_json(jm::File file, jm::Sink warn) { return JsonReader(file, warn).read(); }

std::string to_json_string(std::string_view text) { return Json(text).dump(); }

std::optional<std::string> from_json_string(std::string_view json) {
    if (!formats::trim(json).starts_with('"')) {
        return std::nullopt;
    }
    const Json parsed = Json::parse(json, nullptr, false);
    return parsed.is_string() ? std::optional(parsed.get<std::string>()) : std::nullopt;
}

}  // namespace routing
