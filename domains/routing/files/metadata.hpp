// What people need to know of an instance, and a search does not.
#pragma once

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
};

// Each list has one entry per node, or none where the input does not say.
struct Stops {
    std::vector<std::string> names;
    std::vector<geometry::Point> places;
    bool geographic = false;  // Then x is the longitude and y the latitude.
    std::vector<Column> columns;

    bool named() const { return !names.empty(); }
    // Without names, customers go by their numbers.
    std::string name(int node) const;
    // A customer as messages refer to it.
    std::string mention(int customer) const;
};

struct Units {
    std::string distance;   // Such as "km". May be empty.
    std::string time;       // "min", or empty in a file that counts time as distance.
    double pace = 0;        // The distance covered in a unit of time. Zero if times are unknown.
    double load_scale = 1;  // The Load that stands for a demand of 1.
    bool clock = false;     // Moments are minutes after midnight.

    bool timed() const { return pace > 0; }
    double load(Load amount) const { return static_cast<double>(amount) / load_scale; }

    // Amounts as the search holds them, rounded for people and with their units.
    std::string show_distance(double length) const;
    std::string show_time(double length) const;
    std::string show_moment(double length) const;
    std::string show_load(Load amount) const;
};

struct Metadata {
    std::string name;
    Stops stops;
    Units units;
    std::optional<double> capacity;            // As the user gave it.
    int depot_position = 0;                    // Among the file's nodes, from 0.
    std::vector<formats::ColumnRole> columns;  // Of a table.
};

// Such as "08:47".
std::string clock_text(double minutes);

// A number with at most two decimals, or four significant digits where it is small.
std::string rounded_text(double number);

}  // namespace routing
