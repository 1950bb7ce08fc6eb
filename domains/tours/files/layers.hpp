// Instance files. Each gives the distances of one objective, or in a table of points of several.
#pragma once

#include <string>
#include <vector>

#include "formats/columns.hpp"
#include "geometry/metric.hpp"
#include "journeyman/domain_types.hpp"

namespace tour {

inline constexpr int max_nodes = 200'000;
// Finding the edges that suit any preference takes quadratic time.
inline constexpr int max_multi_objective_nodes = 20'000;

// One objective's view of the nodes.
struct Layer {
    std::string file;
    std::string name;
    std::string unit;
    geometry::Metric metric;
    std::vector<std::string> labels;             // May be empty,
    std::vector<geometry::Point> places;         // as may these, where the nodes are drawn.
    std::vector<formats::ColumnRole> columns{};  // Of a table of points, in its first layer.
};

struct FileSummary {
    int layers = 0;      // Zero for a foreign file.
    bool named = false;  // Whether the file says that it is about tours.
};

// Never throws.
FileSummary summarise_file(jm::File file);

// The parameters that `read_layers` reads.
jm::Parameters file_parameters();

// All layers have the first one's nodes, in its order. With `matrix`, the first has the distances
// of that parameter, or of a sheet beside the points.
std::vector<Layer> read_layers(jm::Files files, const jm::Settings& settings, jm::Sink warn,
                               bool matrix = false);

// How the files were read: their columns and their rounding.
struct InputDescription {
    std::string lines;    // For a summary.
    std::string members;  // For a JSON object, each after a comma.
};
InputDescription describe_input(const std::vector<Layer>& layers);

}  // namespace tour
