// The time windows in a table of stops, and the shifts in that of the fleet.
#pragma once

#include <vector>

#include "formats/columns.hpp"
#include "routing/files/raw_instance.hpp"
#include "routing/files/time_units.hpp"

namespace routing {

const std::vector<formats::Role>& window_roles();

// Takes the role from a column that has such a heading but no times: "open" with yes and no, or
// "due date" with one day where travel times are unknown.
void release_idle_window_columns(formats::Columns& columns, const TimeSettings& settings);

// In minutes, and with dates from the midnight that begins the first day. The two tables are read
// together, since they share the clock and the days. Either may be null. The source is given no
// windows if the stops have no such columns.
void read_window_columns(const formats::Columns* stops, const formats::Columns* fleet,
                         const TimeSettings& settings, RawInstance& source);

}  // namespace routing
