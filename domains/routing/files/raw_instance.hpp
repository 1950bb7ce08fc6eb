// An instance as its files give it: in their order and units, before any setting applies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/matrix_table.hpp"
#include "routing/files/metadata.hpp"

namespace routing {

struct RawInstance {
    std::string file_name;
    Metadata metadata;
    geometry::Metric metric;
    std::vector<double> demands;   // One per node.
    std::vector<double> service;   // One per node.
    std::vector<Window> windows;   // One per node, or none.
    bool times_have_unit = false;  // The file says so.
    double max_length = unlimited;
    double max_duration = unlimited;
    std::optional<int> vehicles;

    int nodes() const { return static_cast<int>(demands.size()); }
};

// Takes the distances from a matrix, whose labels are matched with the stops' names.
void use_matrix(RawInstance& source, formats::MatrixTable matrix, const jm::Settings& settings);

// Adds the windows to the columns that outputs show.
void show_windows(RawInstance& source);

// Makes the depot node 0. The customers keep their order.
void put_depot_first(RawInstance& source);

}  // namespace routing
