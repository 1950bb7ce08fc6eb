#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pareto/points.hpp"
#include "search/instance.hpp"

namespace journeyman {

using Rows = std::vector<std::size_t>;

// A text for each row, made on demand, since a large front's solutions would fill the memory.
using RowTexts = std::function<std::string(std::size_t row)>;

// Null for an empty list.
RowTexts row_texts(std::vector<std::string> list);

// A front as people see and save it.
struct Front {
    std::size_t width() const { return objectives.size(); }
    double sign(std::size_t objective) const { return objectives[objective].maximised ? -1 : 1; }
    double natural(std::size_t row, std::size_t objective) const {
        return sign(objective) * points[row][objective] + 0.0;
    }
    std::vector<double> natural_point(std::size_t row) const;
    // An objective's name with its unit.
    std::string heading(std::size_t objective) const;
    // Such as "length (km): 21282, risk: 0.25".
    std::string describe(std::size_t row) const;
    // Such as "cost, time; not used: name".
    std::string describe_columns() const;
    // The objective with this number from 1, this name, or the only name that contains the text.
    std::size_t objective_named(std::string_view text) const;

    void add_natural(std::span<const double> values);
    void maximise(std::size_t objective);
    Front subset(const Rows& rows) const;

    std::string name;
    std::vector<ObjectiveInfo> objectives;
    Points points;  // Minimised.

    RowTexts details;  // The domain's JSON object for each solution. May be null.
    RowTexts files;    // Each solution as the domain writes it. May be null.
    std::string file_format;
    std::string origin;  // A JSON object about the run, or empty.
    std::string input;   // The instance, as JSON from `pack_instance`, or empty.

    // Of the file that it was read from, by heading or number: the objectives' columns, and the
    // rest.
    std::vector<std::string> columns;
    std::vector<std::string> unused_columns;
};

}  // namespace journeyman
