#pragma once

#include <string_view>

#include "formats/columns.hpp"
#include "routing/files/raw_instance.hpp"

namespace routing {

// The rows of the depots in a table of stops, the main one first. That is the one that `setting`
// names, that a column marks, or that is called Depot, or else the first row; a fleet that names
// all its places needs none. With a fleet, every row that is named, marked or so called is a depot.
// `demand_columns` has for each row a column in which it has a demand. Throws where there is doubt.
std::vector<int> find_depot_rows(const formats::Columns& columns, std::string_view setting,
                                 const std::vector<std::optional<int>>& demand_columns,
                                 const RawInstance& source);

}  // namespace routing
