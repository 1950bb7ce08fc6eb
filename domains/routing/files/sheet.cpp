#include "routing/files/sheet.hpp"

#include <fmt/format.h>

#include <set>

#include "formats/table.hpp"
#include "formats/text.hpp"

namespace routing {
namespace {

// Drops the last digits, where sums gather noise: 2.8 + 3.9 is to read 6.7.
double tidy(double sum) { return formats::to_number(fmt::format("{:.14g}", sum)).value_or(sum); }

}  // namespace

Sheet::Sheet(const Problem& problem, const Metadata& metadata, Places places)
    : problem_(problem),
      metadata_(metadata),
      places_(places == Places::shown && !metadata.stops.places.empty()),
      headings_{"name"} {
    if (places_) {
        headings_.emplace_back(metadata.stops.geographic ? "latitude" : "x");
        headings_.emplace_back(metadata.stops.geographic ? "longitude" : "y");
    }
    for (const LoadUnit& load : metadata.units.loads) {
        const std::string suffix =
            problem.loads.size() > 1 && !load.name.empty() ? "_" + load.name : "";
        headings_.insert(headings_.end(), {"demand" + suffix, "load" + suffix});
    }
    headings_.emplace_back("distance");
    if (metadata.units.timed()) {
        headings_.emplace_back("arrival");
        if (!problem.windows.empty()) {
            headings_.emplace_back("start");
        }
        if (metadata.units.clock) {
            headings_.emplace_back("clock");
        }
    }

    std::set<std::string> own(headings_.begin(), headings_.end());
    own.insert({"route", "position", "", metadata.fleet.empty() ? "" : "vehicle",
                problem.penalties.empty() ? "" : "reason"});
    std::set<std::string> taken;
    for (const Column& column : metadata.stops.columns) {
        const bool clashes = own.contains(formats::Heading(column.heading).key);
        std::string heading(formats::trim((clashes ? "input " : "") + column.heading));
        while (!taken.insert(heading).second) {
            heading += fmt::format(" {}", headings_.size());
        }
        headings_.push_back(heading);
    }
}

std::vector<Sheet::Cell> Sheet::cells(const Waypoint& visit, bool served) const {
    const Stops& stops = metadata_.stops;
    const Units& units = metadata_.units;
    std::vector<Cell> cells;
    cells.reserve(headings_.size());
    cells.emplace_back(stops.name(visit.node));
    if (places_) {
        const geometry::Point& place = stops.places[visit.node];
        cells.emplace_back(stops.geographic ? place.y : place.x);
        cells.emplace_back(stops.geographic ? place.x : place.y);
    }
    const auto add_if_served = [&](Cell cell) { cells.push_back(served ? std::move(cell) : ""); };
    for (std::size_t load = 0; load < problem_.loads.size(); ++load) {
        cells.emplace_back(units.load(problem_.loads[load][visit.node], load));
        add_if_served(units.load(visit.loads[load], load));
    }
    add_if_served(tidy(visit.distance));
    if (units.timed()) {
        add_if_served(tidy(visit.arrival / units.pace));
        if (!problem_.windows.empty()) {
            add_if_served(tidy(visit.start / units.pace));
        }
        if (units.clock) {
            add_if_served(units.show_moment(visit.start));
        }
    }
    for (const Column& column : stops.columns) {
        cells.emplace_back(column.cells[visit.node]);
    }
    return cells;
}

}  // namespace routing
