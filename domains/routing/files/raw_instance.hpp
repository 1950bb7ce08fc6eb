// An instance as its files give it: in their order and units, before any setting applies.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "routing/files/metadata.hpp"

namespace routing {

// In place of a position in the file, as `open_end` is.
inline constexpr int main_depot = -2;
inline constexpr int usual_end = -3;  // Open or back at the start, as the domain has it.

// What is empty is left to the settings.
struct RawVehicle {
    int count = unlimited_count;
    std::vector<std::optional<double>> capacities{};  // One for each load.
    std::optional<double> fixed_cost{};
    std::optional<double> distance_cost{};
    int start = main_depot;
    int end = usual_end;
    Window shift{};
    std::optional<double> max_length{};
    std::optional<double> max_duration{};
    std::vector<bool> barred{};  // One per node, or none.
};

struct RawInstance {
    std::string file_name;
    Metadata metadata;
    geometry::Metric metric;
    std::optional<geometry::Metric> times;
    double seconds_in_times = 0;
    std::vector<int> depots;                 // Their positions. The first is the main one.
    std::vector<std::vector<double>> loads;  // At least one, each with a demand per node.
    std::vector<double> service;             // One per node.
    std::vector<Window> windows;             // One per node, or none,
    std::vector<double> penalties;           // as are these.
    bool times_have_unit = false;            // The file says so.
    std::vector<RawVehicle> fleet{1};
    std::optional<int> vehicles;  // The most, of all kinds together.

    std::string fleet_file;  // Empty unless the fleet is from a table,
    // which may give these two in a unit of their own. Zero stands for that of the distances.
    double metres_in_max_length = 0;
    double metres_in_distance_cost = 0;

    int nodes() const { return static_cast<int>(service.size()); }
    bool is_depot(int position) const { return std::ranges::count(depots, position) > 0; }
    // Where the fleet names a start or an end, in ascending order.
    std::vector<int> fleet_places() const;
    bool needs_main_depot() const;
    // Of stops or of shifts.
    bool has_windows() const;
    bool limits_duration() const;
};

// Adds the windows to the columns that outputs show.
void show_windows(RawInstance& source);

// Numbers the nodes as Problem does, and gives each kind its start. The customers keep their order.
void put_depots_in_place(RawInstance& source);

}  // namespace routing
