#include "routing/files/plain_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "formats/route_lines.hpp"
#include "formats/table.hpp"
#include "formats/text.hpp"
#include "formats/tsplib.hpp"
#include "routing/files/json_files.hpp"
#include "routing/files/sheet.hpp"

namespace routing {
namespace {

constexpr std::string_view name_comment = "# Stop ";
constexpr std::string_view vehicle_comment = "# Vehicle of route ";

std::map<int, std::string> names_in_comments(const std::vector<std::string_view>& comments,
                                             std::string_view opening) {
    std::map<int, std::string> names;
    for (std::string_view comment : comments) {
        const std::size_t colon = comment.find(':');
        if (comment.starts_with(opening) && colon != std::string_view::npos) {
            const auto number =
                formats::to_integer(comment.substr(0, colon).substr(opening.size()));
            if (const auto name = from_json_string(comment.substr(colon + 1)); name && number) {
                names[*number] = *name;
            }
        }
    }
    return names;
}

// The 3 of "3", "Route #3" or "Van 3".
std::optional<int> number_in_label(std::string_view label) {
    label.remove_prefix(std::min(label.find_first_of("0123456789"), label.size()));
    return formats::to_integer(formats::trim(label));
}

bool is_visit_key(std::string_view key) {
    return key == "route" || key == "position" || key == "name" || key == "vehicle";
}

}  // namespace

std::string write_sol(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata) {
    const Stops& stops = metadata.stops;
    std::string text;
    std::string comments;
    int last = 0;
    for (std::size_t index = 0; index < plan.trips.size(); ++index) {
        const int number = plan.numbers[index];
        // Other readers tell a route's vehicle by its place in the file.
        while (metadata.numbers_vehicles() && ++last < number) {
            text += fmt::format("Route #{}:\n", last);
        }
        text += fmt::format("Route #{}:", number);
        for (const Waypoint& visit : plan.trips[index].customers()) {
            text += fmt::format(" {}", stops.number(visit.node));
        }
        text += '\n';
        if (!metadata.fleet.empty() && !metadata.numbers_vehicles()) {
            comments +=
                fmt::format("{}{}: {}\n", vehicle_comment, number,
                            to_json_string(metadata.vehicle(plan.trips[index].kind, number)));
        }
    }
    for (int customer = 1; customer <= problem.customers() && stops.named(); ++customer) {
        comments += fmt::format("{}{}: {}\n", name_comment, stops.number(customer),
                                to_json_string(stops.names[customer]));
    }
    const Costs costs(problem, plan.trips);
    return fmt::format("{}Cost {}\n{}", text, metadata.priced ? costs.total() : costs.length,
                       comments);
}

Listing read_sol(jm::File file) {
    const formats::RouteLines lines(file);
    if (lines.routes.empty() && !lines.cost) {
        throw jm::BadInput(file.name, 1,
                           "found no solution: expected lines such as 'Route #1: 3 1 2', or a "
                           "table with columns route and name, or JSON");
    }
    const std::map<int, std::string> names = names_in_comments(lines.comments, name_comment);
    std::map<int, std::string> vehicles = names_in_comments(lines.comments, vehicle_comment);
    Listing listing{{}, std::string(lines.cost.value_or(""))};
    for (std::size_t route = 0; route < lines.routes.size(); ++route) {
        const std::optional<int> number = number_in_label(lines.labels[route]);
        listing.routes.push_back({number, {}, vehicles[number.value_or(-1)]});
        for (const int customer : lines.routes[route]) {
            listing.routes.back().stops.push_back({customer, names.contains(customer)
                                                                 ? std::optional(names.at(customer))
                                                                 : std::nullopt});
        }
    }
    return listing;
}

std::string write_csv(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata) {
    const std::vector<Trip>& trips = plan.trips;
    const Sheet sheet(problem, metadata, Sheet::Places::shown);
    formats::CsvWriter csv;
    const bool has_fleet = !metadata.fleet.empty();
    const bool has_reasons = !problem.penalties.empty();
    const auto add_row = [&](Sheet::Cell route, Sheet::Cell position, const std::string& vehicle,
                             std::vector<Sheet::Cell> cells, const std::string& reason) {
        cells.insert(cells.begin() + 1, has_fleet ? 1 : 0, vehicle);
        cells.insert(cells.begin(), {std::move(route), std::move(position)});
        cells.insert(cells.end(), has_reasons ? 1 : 0, reason);
        for (const Sheet::Cell& cell : cells) {
            if (const auto* text = std::get_if<std::string>(&cell)) {
                csv.text(*text);
            } else {
                csv.number(std::get<double>(cell));
            }
        }
        csv.end_row();
    };
    add_row("route", "position", "vehicle", {sheet.headings().begin(), sheet.headings().end()},
            "reason");
    for (std::size_t index = 0; index < trips.size(); ++index) {
        const int number = plan.numbers[index];
        const std::string vehicle = metadata.vehicle(trips[index].kind, number);
        double position = 0;
        for (const Waypoint& visit : trips[index].visits) {
            add_row(static_cast<double>(number), position++, vehicle, sheet.row(visit), "");
        }
    }
    for (const auto& [customer, reason] : plan.unserved) {
        add_row("", "", "", sheet.unserved_row(customer), reason);
    }
    if (trips.empty() && plan.unserved.empty()) {
        // The depot alone, since a table without rows cannot be read back.
        add_row(0.0, 0.0, "", sheet.row({}), "");
    }
    return csv.content();
}

bool looks_like_route_table(jm::File file) {
    const std::vector<std::string> keys = formats::table_keys(file, is_visit_key);
    return std::ranges::count(keys, "route") + std::ranges::count(keys, "vehicle") > 0 &&
           std::ranges::count(keys, "name") > 0;
}

Listing read_csv(jm::File file, bool has_fleet) {
    const formats::Table table(file, is_visit_key, "columns route and name");
    const std::optional<int> vehicle_column = table.column("vehicle");
    const std::optional<int> numbers = table.column("route");
    const int route_column = numbers.value_or(vehicle_column.value_or(0));
    const int name_column = table.column("name").value_or(0);
    const std::optional<int> position_column = table.column("position");
    const std::optional<int> reason_column = table.column("reason");

    Listing listing;
    std::map<std::string, std::size_t> slots;
    std::vector<std::multimap<double, std::string_view>> routes;
    for (int row = 0; row < table.rows(); ++row) {
        const std::string& label = table.text(row, route_column);
        if (label.empty() && reason_column && !table.text(row, *reason_column).empty() &&
            (!vehicle_column || table.text(row, *vehicle_column).empty())) {
            continue;
        }
        for (const int column : {route_column, name_column}) {
            if (table.text(row, column).empty()) {
                table.fail(row, column, "the value is missing");
            }
        }
        const auto [entry, fresh] = slots.emplace(formats::folded(label), slots.size());
        if (fresh) {
            listing.routes.push_back({number_in_label(label), {}});
            routes.emplace_back();
        }
        routes[entry->second].emplace(position_column ? table.number(row, *position_column) : row,
                                      formats::without_formula_guard(table.text(row, name_column)));
        std::string& vehicle = listing.routes[entry->second].vehicle;
        const std::string_view own =
            vehicle_column ? formats::without_formula_guard(table.text(row, *vehicle_column)) : "";
        if (has_fleet && !own.empty() && !vehicle.empty() &&
            formats::folded(own) != formats::folded(vehicle)) {
            table.fail(
                row, *vehicle_column,
                fmt::format("route {} has the vehicle {} in an earlier row; to move a stop, change "
                            "both its route and its vehicle",
                            formats::shortened(label, 40), formats::in_quotes(vehicle)));
        }
        vehicle = own.empty() ? vehicle : own;
    }
    for (std::size_t slot = 0; slot < routes.size(); ++slot) {
        for (const auto& [position, name] : routes[slot]) {
            listing.routes[slot].stops.push_back({{}, std::string(name)});
        }
    }
    return listing;
}

Listing read_tour(jm::File file, int nodes, int depot_position) {
    std::vector<int> tour =
        formats::Tsplib(file).node_list("TOUR_SECTION", std::numeric_limits<int>::max());
    const auto is_depot = [&](int node) { return node > nodes || node == depot_position + 1; };
    std::ranges::rotate(tour, std::ranges::find_if(tour, is_depot));
    Listing listing;
    for (const int node : tour) {
        if (is_depot(node) || listing.routes.empty()) {
            listing.routes.emplace_back();
        }
        if (!is_depot(node)) {
            listing.routes.back().stops.push_back({node <= depot_position ? node : node - 1, {}});
        }
    }
    return listing;
}

}  // namespace routing
