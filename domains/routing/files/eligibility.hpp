// Which vehicles may serve a stop: by their skills, and by the stop's column `vehicle`.
#pragma once

#include "formats/columns.hpp"
#include "formats/text.hpp"
#include "routing/files/raw_instance.hpp"

namespace routing {

// The source has its fleet and its depots. `fleet` is null if there is no such table.
void read_eligibility(const formats::Columns& stops, const formats::Columns* fleet,
                      RawInstance& source);

// The name in any letter case, or a whole number as pandas writes it beside blanks: 7.0 for 7.
std::optional<int> find_written(const formats::NameIndex& names, std::string_view text);

}  // namespace routing
