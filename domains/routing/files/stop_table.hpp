#pragma once

#include <string_view>

#include "journeyman/plugin.hpp"
#include "routing/files/fleet_table.hpp"
#include "routing/files/raw_instance.hpp"
#include "routing/files/time_units.hpp"

namespace routing {

// Never throws.
bool looks_like_stop_table(jm::File file);

// How plainly a sheet of a workbook is one. See formats::SheetFit.
int fit_of_stops(const formats::Heading& name, jm::File first_rows);

struct StopTableRequest {
    const jm::Settings& settings;
    TimeSettings times;
    const FleetTable* fleet = nullptr;
    bool has_matrix = false;  // Only then may the coordinates be absent.
    jm::Sink warn;
};

// Times come back in minutes.
RawInstance read_stop_table(jm::File file, const StopTableRequest& request);

// Empty unless the table holds several instances.
std::vector<std::string> stop_table_labels(jm::File file);

}  // namespace routing
