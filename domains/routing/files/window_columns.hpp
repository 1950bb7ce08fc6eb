// The time windows in a table of stops.
#pragma once

#include <vector>

#include "formats/columns.hpp"
#include "routing/files/raw_instance.hpp"
#include "routing/files/time_units.hpp"

namespace routing {

const std::vector<formats::Role>& window_roles();

// In minutes, and with dates from the midnight that begins the first day. The source is left
// without windows if the table has no such columns.
void read_window_columns(const formats::Columns& columns, const TimeSettings& settings,
                         RawInstance& source);

}  // namespace routing
