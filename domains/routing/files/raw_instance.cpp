#include "routing/files/raw_instance.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace routing {

std::vector<int> RawInstance::fleet_places() const {
    std::set<int> places;
    for (const RawVehicle& kind : fleet) {
        places.insert({kind.start, kind.end});
    }
    return {places.lower_bound(0), places.end()};
}

bool RawInstance::needs_main_depot() const {
    return std::ranges::any_of(fleet, [](const RawVehicle& kind) {
        return kind.start == main_depot || kind.end == main_depot;
    });
}

bool RawInstance::has_windows() const {
    return !windows.empty() || std::ranges::any_of(fleet, [](const RawVehicle& kind) {
        return kind.shift.ready > 0 || kind.shift.due < unlimited;
    });
}

bool RawInstance::limits_duration() const {
    return std::ranges::any_of(
        fleet, [](const RawVehicle& kind) { return kind.max_duration.has_value(); });
}

void show_windows(RawInstance& source) {
    Column ready{"ready", {}};
    Column due{"due", {}};
    for (const Window& window : source.windows) {
        ready.cells.push_back(fmt::to_string(window.ready));
        due.cells.push_back(fmt::to_string(window.due));
    }
    source.metadata.stops.columns = {std::move(ready), std::move(due)};
}

void put_depots_in_place(RawInstance& source) {
    std::vector<int> node_at(source.nodes(), -1);
    const int customers = source.nodes() - static_cast<int>(source.depots.size());
    for (int index = 0; const int position : source.depots) {
        node_at[position] = index == 0 ? depot : customers + index;
        ++index;
    }
    std::vector<int> positions(source.nodes());
    for (int position = 0, customer = 1; position < source.nodes(); ++position) {
        node_at[position] = node_at[position] < 0 ? customer++ : node_at[position];
        positions[node_at[position]] = position;
    }
    Stops& stops = source.metadata.stops;
    stops.customers = customers;
    stops.further_depots = static_cast<int>(source.depots.size()) - 1;
    source.metadata.depot_position = source.depots.front();
    for (RawVehicle& kind : source.fleet) {
        for (int* place : {&kind.start, &kind.end}) {
            *place = *place >= 0 ? node_at[*place] : *place == main_depot ? depot : *place;
        }
    }
    if (std::ranges::is_sorted(positions)) {
        return;
    }

    const auto reorder = [&](auto& list) {
        auto before = std::exchange(list, {});
        list.reserve(before.size());
        for (std::size_t node = 0; node < before.size(); ++node) {
            list.push_back(std::move(before[positions[node]]));
        }
    };
    std::ranges::for_each(source.loads, reorder);
    std::ranges::for_each(source.fleet, reorder, &RawVehicle::barred);
    std::ranges::for_each(stops.columns, reorder, &Column::cells);
    reorder(source.service);
    reorder(source.windows);
    reorder(source.penalties);
    reorder(stops.names);
    reorder(stops.places);
    reorder(stops.needs);
    source.metric = source.metric.renumbered(positions);
    if (source.times) {
        source.times = source.times->renumbered(positions);
    }
}

}  // namespace routing
