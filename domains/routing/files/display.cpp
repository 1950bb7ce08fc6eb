#include "routing/files/display.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/rounding.hpp"
#include "formats/sheets.hpp"
#include "formats/text.hpp"
#include "formats/unused_columns.hpp"
#include "routing/files/fastmap.hpp"
#include "routing/files/sheet.hpp"

namespace routing {
namespace {

using Row = std::vector<std::string>;

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string with_unit(const std::string& heading, const std::string& unit) {
    return unit.empty() ? heading : fmt::format("{} ({})", heading, unit);
}

// As many of the first stops as fit a terminal's line, and the last.
std::string outline(const Trip& trip, const Stops& stops) {
    constexpr std::size_t width = 44;
    const auto name = [&](const Waypoint& visit) {
        return formats::shortened(stops.name(visit.node), width / 2 - 4);
    };
    const std::string_view separator = stops.named() ? ", " : " ";
    const std::string last = name(trip.customers().back());
    std::string text;
    for (const Waypoint& visit : trip.customers().first(trip.stops - 1)) {
        if (!text.empty() && text.size() + name(visit).size() + last.size() > width) {
            return fmt::format("{}...{}{}", text, separator, last);
        }
        text += fmt::format("{}{}", name(visit), separator);
    }
    return text + last;
}

// Every column but the last is aligned to the right.
std::string tabulate(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size() - 1);
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            text += fmt::format("{:>{}}  ", row[column], widths[column]);
        }
        text += row.back() + '\n';
    }
    return text;
}

// Chooses the decimals for the lengths and times of some routes.
class Decimals {
public:
    Decimals(std::span<const Trip> trips, const Units& units) {
        const auto is_whole = [](double number) { return number == std::floor(number); };
        bool whole = true;
        double longest = 0;
        for (const Trip& trip : trips) {
            longest = std::max(longest, trip.length);
            for (const Waypoint& visit : trip.visits) {
                whole = whole && is_whole(visit.distance) &&
                        (!units.timed() || (is_whole(visit.arrival / units.pace) &&
                                            is_whole(visit.start / units.pace)));
            }
            whole = whole && (!units.timed() || is_whole(trip.duration / units.pace));
        }
        count_ = whole ? 0 : longest < 10 ? 4 : 2;
    }
    std::string operator()(double number) const { return fmt::format("{:.{}f}", number, count_); }

private:
    int count_;
};

std::string route_table(std::span<const Trip> trips, const std::vector<int>& numbers,
                        const Metadata& metadata) {
    const Units& units = metadata.units;
    const Decimals decimals(trips, units);
    std::vector<Row> rows{{"Route"}};
    const bool named = !metadata.fleet.empty() && !metadata.numbers_vehicles();
    if (named) {
        rows.back().emplace_back("Vehicle");
    }
    rows.back().emplace_back("Stops");
    for (const LoadUnit& load : units.loads) {
        rows.back().push_back(
            with_unit("Load", units.loads.size() > 1 ? formats::shortened(load.name, 12) : ""));
    }
    rows.back().push_back(with_unit("Distance", units.distance));
    if (units.timed()) {
        rows.back().push_back(with_unit("Duration", units.time));
    }
    rows.back().emplace_back("Visits");
    for (const Trip& trip : trips) {
        rows.push_back({std::to_string(numbers[rows.size() - 1])});
        if (named) {
            rows.back().push_back(formats::shortened(metadata.fleet[trip.kind].name, 24));
        }
        rows.back().push_back(std::to_string(trip.stops));
        for (std::size_t load = 0; load < units.loads.size(); ++load) {
            rows.back().push_back(fmt::to_string(units.load(trip.load(load), load)));
        }
        rows.back().push_back(decimals(trip.length));
        if (units.timed()) {
            rows.back().push_back(decimals(trip.duration / units.pace));
        }
        rows.back().push_back(outline(trip, metadata.stops));
    }
    return tabulate(rows);
}

// Longitudes are measured from the depot's, so that routes may cross the date line, and are
// shrunk to keep shapes true at its latitude.
std::vector<geometry::Point> on_paper(const Problem& problem, const Stops& stops) {
    std::vector<geometry::Point> points = stops.places.empty() ? fastmap(problem) : stops.places;
    if (stops.geographic) {
        const geometry::Point home = points[depot];
        const double shrink = std::max(std::cos(home.y * std::numbers::pi / 180), 0.05);
        for (geometry::Point& point : points) {
            point.x = std::remainder(point.x - home.x, 360) * shrink;
        }
    }
    return points;
}

// Pages take what stands before the colon for the route's name.
std::string title(const Trip& trip, int route, const Metadata& metadata) {
    const Units& units = metadata.units;
    std::string name = "R" + metadata.mention_route(trip.kind, route).substr(1);
    std::ranges::replace(name, ':', '.');
    std::string text = fmt::format("{}: {}, load ", name, counted(trip.stops, "stop"));
    for (std::size_t load = 0; load < units.loads.size(); ++load) {
        text += (load > 0 ? " and " : "") + units.show_load(trip.load(load), load);
    }
    return fmt::format("{}, distance {}{}", text, units.show_distance(trip.length),
                       !units.timed() ? ""
                       : units.time.empty()
                           ? ", duration " + units.show_time(trip.duration)
                           : ", duration " + clock_text(trip.duration / units.pace));
}

std::string totals(const NumberedTrips& plan, const Problem& problem, const Units& units) {
    return fmt::format(
        "{}, {}{}, distance {}", counted(plan.trips.size(), "vehicle"),
        counted(problem.customers() - plan.unserved.size(), "stop"),
        plan.unserved.empty() ? "" : fmt::format(" and {} not served", plan.unserved.size()),
        units.show_distance(Costs(problem, plan.trips).length));
}

// Empty where the cost is the distance.
std::string parts_of_cost(const NumberedTrips& plan, const Problem& problem,
                          const Metadata& metadata) {
    if (!metadata.priced) {
        const double each = problem.fleet.front().fixed_cost;
        return each > 0 ? fmt::format("; each vehicle adds {} to the cost",
                                      metadata.units.show_distance(each))
                        : "";
    }
    const Costs costs(problem, plan.trips);
    return fmt::format(
        "\nFixed costs {}, distance costs {}{}", rounded_text(costs.vehicles),
        rounded_text(costs.driving),
        problem.penalties.empty() ? "" : ", penalties " + rounded_text(costs.penalties));
}

std::string list_unserved(const NumberedTrips& plan, const Stops& stops) {
    constexpr std::size_t most = 10;
    std::string text;
    for (const auto& [customer, reason] :
         std::span(plan.unserved).first(std::min(most, plan.unserved.size()))) {
        text += fmt::format("Not served: {}: {}\n", formats::shortened(stops.name(customer), 60),
                            reason);
    }
    return plan.unserved.size() <= most
               ? text
               : fmt::format("{}and {} more; --out FILE.csv lists them all\n", text,
                             plan.unserved.size() - most);
}

std::string list_idle(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata) {
    std::vector<std::string> idle;
    for (int kind = 0; kind < std::ssize(metadata.fleet) && !metadata.numbers_vehicles(); ++kind) {
        if (problem.fleet[kind].count > 0 &&
            std::ranges::count(plan.trips, kind, &Trip::kind) == 0) {
            idle.push_back(formats::shortened(metadata.fleet[kind].name, 40));
        }
    }
    return idle.empty() ? "" : fmt::format("Not needed: {}\n", some_of(idle, 10));
}

bool is_address(const std::string& text) {
    const formats::Heading heading(text);
    return formats::has_word(heading,
                             "address|addr|street|postcode|postal|zip|city|town|adres|adresse|"
                             "anschrift|strasse|plz|direccion|indirizzo") &&
           !formats::has_word(heading, "email|mail");
}

// A sheet in the order in which a driver needs it: when, where and who, then the rest.
class DriverSheet {
public:
    DriverSheet(const Problem& problem, const Metadata& metadata)
        : units_(metadata.units),
          sheet_(problem, metadata,
                 metadata.stops.geographic &&
                         std::ranges::none_of(metadata.stops.columns, is_address, &Column::heading)
                     ? Sheet::Places::shown
                     : Sheet::Places::hidden),
          own_(sheet_.headings().size() - metadata.stops.columns.size()),
          time_(problem.windows.empty() ? "arrival" : "start") {
        for (std::size_t column = 0; column < sheet_.headings().size(); ++column) {
            // With several loads, what a stop takes of each is enough.
            if (column < own_
                    ? !is(column, "clock") && !(problem.loads.size() > 1 &&
                                                sheet_.headings()[column].starts_with("load"))
                    : metadata.stops.columns[column - own_].for_drivers) {
                order_.push_back(column);
            }
        }
        std::ranges::stable_sort(order_, {}, [&](std::size_t column) {
            if (column >= own_) {
                return is_address(sheet_.headings()[column]) ? 1 : 3;
            }
            return is(column, time_) ? 0 : is(column, "name") ? 2 : 4;
        });
    }

    void draw(const Trip& trip, jm::Canvas canvas) const {
        Row row{"stop"};
        for (const std::size_t column : order_) {
            row.push_back(with_unit(sheet_.headings()[column], unit_of(column)));
        }
        canvas.row(row);
        const Decimals decimals({&trip, 1}, units_);
        for (std::size_t position = 0; position < trip.visits.size(); ++position) {
            const std::vector<Sheet::Cell> cells = sheet_.row(trip.visits[position]);
            row = {std::to_string(position)};
            for (const std::size_t column : order_) {
                const auto* number = std::get_if<double>(&cells[column]);
                row.push_back(number == nullptr ? std::get<std::string>(cells[column])
                              : is_time(column) && !units_.time.empty() ? time_text(*number)
                              : is_time(column) || is(column, "distance")
                                  ? decimals(*number)
                                  : fmt::format("{}", *number));
            }
            canvas.row(row);
        }
    }

private:
    bool is(std::size_t column, std::string_view heading) const {
        return column < own_ && sheet_.headings()[column] == heading;
    }
    bool is_time(std::size_t column) const { return is(column, "arrival") || is(column, "start"); }
    // Such as "02:00 (+1 day)". Without a clock it is a duration, whose hours go on.
    std::string time_text(double minutes) const {
        constexpr double day = 24 * 60;
        const double days = std::floor(std::round(minutes) / day);
        return units_.clock && days > 0
                   ? fmt::format("{} (+{})", clock_text(std::round(minutes) - days * day),
                                 counted(static_cast<std::size_t>(days), "day"))
                   : clock_text(minutes);
    }
    std::string unit_of(std::size_t column) const {
        if (is_time(column)) {
            return units_.clock || units_.time.empty() ? "" : "h:min";
        }
        return is(column, "distance") ? units_.distance : "";
    }

    const Units& units_;
    Sheet sheet_;
    std::size_t own_;  // The user's columns follow so many.
    std::string_view time_;
    std::vector<std::size_t> order_;
};

// They lie on no line, so they are grey.
void draw_unserved(const NumberedTrips& plan, const Stops& stops, jm::Canvas canvas) {
    std::vector<std::string> names(plan.unserved.size());
    std::ranges::transform(plan.unserved, names.begin(), [&](const Unserved& stop) {
        return formats::shortened(stops.name(stop.customer), 20);
    });
    canvas.line({}, "Not served, in grey: " + some_of(names));
    canvas.line({}, "Not served: " + counted(names.size(), "stop"));
    Row row{"stop", "name", "reason"};
    std::ranges::transform(stops.columns, std::back_inserter(row), &Column::heading);
    canvas.row(row);
    for (int number = 1; const auto& [customer, reason] : plan.unserved) {
        row = {std::to_string(number++), stops.name(customer), reason};
        std::ranges::transform(
            stops.columns, std::back_inserter(row),
            [&, node = customer](const Column& column) { return column.cells[node]; });
        canvas.row(row);
    }
}

}  // namespace

std::string summarise(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata) {
    const std::vector<Trip>& trips = plan.trips;
    constexpr std::size_t most_rows = 20;
    const Units& units = metadata.units;
    std::string text = totals(plan, problem, units) + parts_of_cost(plan, problem, metadata) + '\n';
    if (!trips.empty()) {
        text += route_table(std::span(trips).first(std::min(trips.size(), most_rows)), plan.numbers,
                            metadata);
    }
    if (trips.size() > most_rows) {
        text +=
            fmt::format("and {} more; --out FILE.csv lists them all\n", trips.size() - most_rows);
    }
    text += list_unserved(plan, metadata.stops) + list_idle(plan, problem, metadata) +
            formats::describe_sheets(metadata.sheets);
    if (!metadata.columns.empty()) {
        text += formats::describe_columns(metadata.columns, "passed through");
    }
    if (!metadata.fleet_columns.empty()) {
        text +=
            formats::describe_columns(metadata.fleet_columns, "not used", "the fleet's columns");
    }
    const bool exact_table =
        !metadata.columns.empty() && problem.metric.rounding() == geometry::Rounding::none;
    return exact_table ? text : text + formats::describe_rounding(problem.metric);
}

void draw(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata,
          jm::Canvas canvas) {
    const std::vector<Trip>& trips = plan.trips;
    const Stops& stops = metadata.stops;
    int node = depot;
    for (const geometry::Point& point : on_paper(problem, stops)) {
        canvas.point(point.x, point.y, stops.name(node), !problem.is_customer(node));
        ++node;
    }
    canvas.line({}, totals(plan, problem, metadata.units));
    const DriverSheet sheet(problem, metadata);
    for (std::size_t index = 0; index < trips.size(); ++index) {
        const Trip& trip = trips[index];
        std::vector<std::uint32_t> points;
        std::ranges::transform(trip.visits, std::back_inserter(points), &Waypoint::node);
        canvas.line(points, title(trip, plan.numbers[index], metadata));
        sheet.draw(trip, canvas);
    }
    if (!plan.unserved.empty()) {
        draw_unserved(plan, stops, canvas);
    }
    if (stops.places.empty()) {
        canvas.line({}, "The stops have no coordinates, so this is a sketch from their distances.");
    }
}

}  // namespace routing
