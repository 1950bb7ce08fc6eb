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

std::map<int, std::string> names_in_comments(const std::vector<std::string_view>& comments) {
    std::map<int, std::string> names;
    for (std::string_view comment : comments) {
        const std::size_t colon = comment.find(':');
        if (comment.starts_with(name_comment) && colon != std::string_view::npos) {
            const auto number =
                formats::to_integer(comment.substr(0, colon).substr(name_comment.size()));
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
    return key == "route" || key == "position" || key == "name";
}

}  // namespace

std::string write_sol(const NumberedTrips& plan, const Metadata& metadata) {
    const std::vector<Trip>& trips = plan.trips;
    std::string text;
    for (std::size_t index = 0; index < trips.size(); ++index) {
        text += fmt::format("Route #{}:", plan.numbers[index]);
        for (const Waypoint& visit : trips[index].customers()) {
            text += fmt::format(" {}", visit.node);
        }
        text += '\n';
    }
    text += fmt::format("Cost {}\n", total_length(trips));
    for (std::size_t customer = 1; customer < metadata.stops.names.size(); ++customer) {
        text += fmt::format("{}{}: {}\n", name_comment, customer,
                            to_json_string(metadata.stops.names[customer]));
    }
    return text;
}

Listing read_sol(jm::File file) {
    const formats::RouteLines lines(file);
    if (lines.routes.empty() && !lines.cost) {
        throw jm::BadInput(file.name, 1,
                           "found no solution: expected lines such as 'Route #1: 3 1 2', or a "
                           "table with columns route and name, or JSON");
    }
    const std::map<int, std::string> names = names_in_comments(lines.comments);
    Listing listing{{}, std::string(lines.cost.value_or(""))};
    for (std::size_t route = 0; route < lines.routes.size(); ++route) {
        listing.routes.push_back({number_in_label(lines.labels[route]), {}});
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
    csv.text("route").text("position");
    for (const std::string& heading : sheet.headings()) {
        csv.text(heading);
    }
    csv.end_row();
    const auto add_row = [&](double route, double position, const Waypoint& visit) {
        csv.number(route).number(position);
        for (const Sheet::Cell& cell : sheet.row(visit)) {
            if (const auto* text = std::get_if<std::string>(&cell)) {
                csv.text(*text);
            } else {
                csv.number(std::get<double>(cell));
            }
        }
        csv.end_row();
    };
    for (std::size_t index = 0; index < trips.size(); ++index) {
        double position = 0;
        for (const Waypoint& visit : trips[index].visits) {
            add_row(plan.numbers[index], position++, visit);
        }
    }
    if (trips.empty()) {
        add_row(0, 0, {});  // The depot alone, since a table without rows cannot be read back.
    }
    return csv.content();
}

bool looks_like_route_table(jm::File file) {
    const std::vector<std::string> keys = formats::table_keys(file, is_visit_key);
    return std::ranges::count(keys, "route") > 0 && std::ranges::count(keys, "name") > 0;
}

Listing read_csv(jm::File file) {
    const formats::Table table(file, is_visit_key, "columns route and name");
    const int route_column = table.column("route").value_or(0);
    const int name_column = table.column("name").value_or(0);
    const std::optional<int> position_column = table.column("position");

    std::map<std::string_view, std::size_t> slots;
    std::vector<std::multimap<double, std::string_view>> routes;
    for (int row = 0; row < table.rows(); ++row) {
        for (const int column : {route_column, name_column}) {
            if (table.text(row, column).empty()) {
                table.fail(row, column, "the value is missing");
            }
        }
        const auto slot = slots.emplace(table.text(row, route_column), slots.size()).first->second;
        routes.resize(slots.size());
        routes[slot].emplace(position_column ? table.number(row, *position_column) : row,
                             formats::without_formula_guard(table.text(row, name_column)));
    }
    Listing listing;
    listing.routes.resize(routes.size());
    for (const auto& [label, slot] : slots) {
        listing.routes[slot].number = number_in_label(label);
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
