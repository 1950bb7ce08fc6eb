// What people need to know of an instance, and a search does not.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "formats/columns.hpp"
#include "routing/problem.hpp"

namespace routing {

// A column of the user's table that only passes through to the output.
struct Column {
    std::string heading;
    std::vector<std::string> cells;
    bool identifies = false;  // An id or a name, by which other files may refer to the stops.
    bool for_drivers = true;  // A penalty is for the planner alone.
};

// What a stop asks of the vehicle that serves it.
struct Needs {
    std::vector<std::string> skills;  // In ascending order.
    std::vector<int> kinds;           // To which it is tied. Empty if any will do.

    bool admits(int kind) const { return kinds.empty() || std::ranges::count(kinds, kind) > 0; }
};

// Each list has one entry per node, or none where the input does not say.
struct Stops {
    std::vector<std::string> names;
    std::vector<geometry::Point> places;
    bool geographic = false;  // Then x is the longitude and y the latitude.
    std::vector<Column> columns;
    std::vector<Needs> needs;
    int customers = 0;
    int further_depots = 0;
    bool depots_numbered_first = false;  // As in the solutions of VRPLIB files.

    // The number by which files refer to a node, and the node of a number, or -1.
    int number(int node) const;
    int node(int number) const;
    bool named() const { return !names.empty(); }
    // Without names, customers go by their numbers.
    std::string name(int node) const;
    // As messages refer to it.
    std::string mention(int node) const;
};

struct LoadUnit {
    std::string name;  // The X of demand_X. May be empty.
    double scale = 1;  // The Load that stands for a demand of 1.
};

// A kind of vehicle.
struct Vehicle {
    std::string name;
    std::vector<std::string> skills{};  // In ascending order.
    std::vector<int> numbers{};         // In a file that numbers its vehicles, and so their routes.
};

struct Units {
    std::string distance;  // Such as "km". May be empty.
    std::string time;      // "min", or empty in a file that counts time as distance.
    double pace = 0;       // A unit of that time, as Problem holds it. Zero if times are unknown.
    std::vector<LoadUnit> loads{1};
    bool clock = false;  // Moments are minutes after midnight.

    bool timed() const { return pace > 0; }
    double load(Load amount, std::size_t index = 0) const {
        return static_cast<double>(amount) / loads[index].scale;
    }

    // Amounts as the search holds them, rounded for people and with their units.
    std::string show_distance(double length) const;
    std::string show_time(double length) const;
    std::string show_moment(double length) const;
    // With its name, where there are several.
    std::string show_load(Load amount, std::size_t index) const;
};

struct Metadata {
    std::string name;
    Stops stops;
    Units units;
    int depot_position = 0;      // Among the file's nodes, from 0.
    std::vector<Vehicle> fleet;  // One for each kind, or none if the input knows only one.
    // Whether the cost has more in it than distance and a default for each vehicle.
    bool priced = false;
    std::vector<formats::ColumnRole> columns;  // Of a table.
    std::vector<formats::ColumnRole> fleet_columns;
    std::vector<formats::ColumnRole> sheets;

    bool numbers_vehicles() const { return !fleet.empty() && !fleet.front().numbers.empty(); }
    // The vehicle of this kind that drives the route of this number, as outputs name it.
    std::string vehicle(int kind, int route) const;
    // These two are as messages refer to them.
    std::string mention_kind(int kind) const;
    std::string mention_route(int kind, int route) const;
};

// The first few of a list.
std::string some_of(const std::vector<std::string>& items, std::size_t few = 5);

// Such as "08:47".
std::string clock_text(double minutes);

// A number with at most two decimals, or four significant digits where it is small.
std::string rounded_text(double number);

}  // namespace routing
