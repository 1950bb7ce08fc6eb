// The sections about vehicles in PyVRP's form of VRPLIB.
#pragma once

#include "formats/tsplib.hpp"
#include "routing/files/raw_instance.hpp"

namespace routing {

// Vehicles that are alike become one kind. The source has its depots, loads and service times.
void read_vrplib_fleet(const formats::Tsplib& file, RawInstance& source);

}  // namespace routing
