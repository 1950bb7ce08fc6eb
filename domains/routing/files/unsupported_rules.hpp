// Rules that files ask for and the model lacks. A plan that ignored one would be of no use, so
// each is refused with its cause.
#pragma once

#include <string>
#include <vector>

#include "formats/columns.hpp"
#include "formats/tsplib.hpp"

namespace routing {

// These two pass over columns that the user has given a role or set aside.
void refuse_unsupported_stop_rules(const formats::Columns& columns);
void refuse_unsupported_fleet_rules(const formats::Columns& columns);

// For the sheets of a workbook that are not read.
void refuse_unsupported_sheets(std::string_view file_name, const std::vector<std::string>& names);

void refuse_unsupported_keywords(const formats::Tsplib& file);

}  // namespace routing
