#pragma once

#include <string_view>

#include "journeyman/plugin.hpp"
#include "routing/files/raw_instance.hpp"
#include "routing/files/time_units.hpp"

namespace routing {

// These two never throw.
bool looks_like_stop_table(jm::File file);
bool has_window_columns(jm::File file);

// Times come back in minutes. Coordinates may be absent only if a matrix will follow.
RawInstance read_stop_table(jm::File file, const jm::Settings& settings, const TimeSettings& times,
                            bool windows);

// Empty unless the table holds several instances.
std::vector<std::string> stop_table_labels(jm::File file);

}  // namespace routing
