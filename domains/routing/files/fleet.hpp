// Turns the fleet that the files give, and the settings, into the problem's kinds of vehicle.
#pragma once

#include "routing/files/instance_files.hpp"

namespace routing {

// What a vehicle has where nothing else is said.
struct FleetDefaults {
    bool open = false;
    double fixed_cost = 0;
};

// The settings override a benchmark file, and fill what a table of the fleet leaves blank.
void apply_limits(InstanceFiles& files, const jm::Settings& settings,
                  std::optional<double> vehicle_cost, jm::Sink warn);

// Gives the problem its loads too, since the capacities share their unit. The source's units are
// final.
void set_fleet(Problem& problem, RawInstance& source, const FleetDefaults& defaults, jm::Sink warn);

}  // namespace routing
