// Random instances in a square.
#pragma once

#include <cstdint>
#include <string>

#include "layouts/node_sections.hpp"
#include "layouts/points.hpp"

namespace tour {

// A TSPLIB file with whole coordinates below a million.
std::string generate_tsplib(std::uint64_t size, std::uint64_t seed,
                            layouts::Layout layout = layouts::Layout::uniform,
                            layouts::Roads roads = layouts::Roads::none);

// A table of points in the unit square, for two objectives or more. Each node has an independent
// point for each, as in Fan et al. (2024).
std::string generate_table(std::uint64_t size, std::uint64_t seed, int objectives,
                           layouts::Layout layout = layouts::Layout::uniform);

}  // namespace tour
