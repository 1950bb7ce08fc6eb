// A table with a row per node, and the columns x and y or latitude and longitude. Numbered pairs,
// such as x1, y1, x2, y2, give one objective each.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tours/files/layers.hpp"

namespace tour {

// How many objectives the header names a coordinate of. Never throws.
int point_table_layers(jm::File file);

// `name` is for a layer whose columns have no number.
std::vector<Layer> read_point_table(jm::File file, std::string_view instance,
                                    const std::string& name, std::string_view column_setting = "",
                                    bool several_files = false);

// Empty unless the table holds several instances.
std::vector<std::string> point_table_labels(jm::File file);

}  // namespace tour
