#include "routing/files/display.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/rounding.hpp"
#include "formats/text.hpp"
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
    std::vector<Row> rows{{"Route", "Stops", "Load", with_unit("Distance", units.distance)}};
    if (units.timed()) {
        rows.back().push_back(with_unit("Duration", units.time));
    }
    rows.back().emplace_back("Visits");
    for (const Trip& trip : trips) {
        rows.push_back({std::to_string(numbers[rows.size() - 1]), std::to_string(trip.stops),
                        units.show_load(trip.load), decimals(trip.length)});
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
    std::vector<geometry::Point> points =
        stops.places.empty() ? fastmap(problem.metric) : stops.places;
    if (stops.geographic) {
        const geometry::Point home = points[depot];
        const double shrink = std::max(std::cos(home.y * std::numbers::pi / 180), 0.05);
        for (geometry::Point& point : points) {
            point.x = std::remainder(point.x - home.x, 360) * shrink;
        }
    }
    return points;
}

std::string title(const Trip& trip, int route, const Units& units) {
    return fmt::format("Route {}: {}, load {}, distance {}{}", route, counted(trip.stops, "stop"),
                       units.show_load(trip.load), units.show_distance(trip.length),
                       units.timed() ? ", duration " + units.show_time(trip.duration) : "");
}

void draw_sheet(const Trip& trip, const Sheet& sheet, const Units& units, jm::Canvas canvas) {
    const std::vector<std::string>& headings = sheet.headings();
    Row row{"position"};
    for (const std::string& heading : headings) {
        const std::string& unit = heading == "distance" ? units.distance : units.time;
        row.push_back(heading == "distance" || heading == "arrival" ||
                              (heading == "start" && units.timed())
                          ? with_unit(heading, unit)
                          : heading);
    }
    canvas.row(row);
    const Decimals decimals({&trip, 1}, units);
    for (std::size_t position = 0; position < trip.visits.size(); ++position) {
        row = {std::to_string(position)};
        for (const Sheet::Cell& cell : sheet.row(trip.visits[position])) {
            const std::string& heading = headings[row.size() - 1];
            if (const auto* number = std::get_if<double>(&cell)) {
                const bool exact = heading == "demand" || heading == "load";
                row.push_back(exact ? fmt::format("{}", *number) : decimals(*number));
            } else {
                row.push_back(std::get<std::string>(cell));
            }
        }
        canvas.row(row);
    }
}

}  // namespace

std::string summarise(const NumberedTrips& plan, const Problem& problem, const Metadata& metadata) {
    const std::vector<Trip>& trips = plan.trips;
    constexpr std::size_t most_rows = 20;
    const Units& units = metadata.units;
    std::string text =
        fmt::format("{}, {}, distance {}", counted(trips.size(), "vehicle"),
                    counted(problem.customers(), "stop"), units.show_distance(total_length(trips)));
    if (problem.vehicle_cost > 0) {
        text += fmt::format("; each vehicle adds {} to the cost",
                            units.show_distance(problem.vehicle_cost));
    }
    text += '\n';
    if (!trips.empty()) {
        text += route_table(std::span(trips).first(std::min(trips.size(), most_rows)), plan.numbers,
                            metadata);
    }
    if (trips.size() > most_rows) {
        text +=
            fmt::format("and {} more; --out FILE.csv lists them all\n", trips.size() - most_rows);
    }
    if (!metadata.columns.empty()) {
        text += formats::describe_columns(metadata.columns, "passed through");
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
        canvas.point(point.x, point.y, stops.name(node), node == depot);
        ++node;
    }
    const Sheet sheet(problem, metadata, Sheet::Places::hidden);
    for (std::size_t index = 0; index < trips.size(); ++index) {
        const Trip& trip = trips[index];
        std::vector<std::uint32_t> points;
        std::ranges::transform(trip.visits, std::back_inserter(points), &Waypoint::node);
        canvas.line(points, title(trip, plan.numbers[index], metadata.units));
        draw_sheet(trip, sheet, metadata.units, canvas);
    }
    if (stops.places.empty()) {
        canvas.line({}, "The stops have no coordinates, so this is a sketch from their distances.");
    }
}

}  // namespace routing
