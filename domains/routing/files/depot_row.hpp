#pragma once

#include <string_view>

#include "formats/columns.hpp"

namespace routing {

// The depot's row in a table of stops: the one that `setting` names, that a column marks, or that
// is called Depot, or else the first. Throws where that is in doubt.
int find_depot_row(const formats::Columns& columns, std::string_view setting);

}  // namespace routing
