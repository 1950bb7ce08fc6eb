// Random instances, as VRPLIB files.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "geometry/metric.hpp"
#include "journeyman/plugin.hpp"
#include "journeyman/random.hpp"
#include "layouts/points.hpp"

namespace routing {

using layouts::Layout;

enum class DepotPlace { centre, corner, random };

// In the unit square, with the depot first. Throws BadInput unless the count is within the limits.
std::vector<geometry::Point> draw_points(std::uint64_t customers, Layout layout, DepotPlace place,
                                         jm::Random& random);

jm::Parameters generator_parameters();

std::string generate(std::uint64_t customers, std::uint64_t seed, const jm::Settings& settings,
                     bool open);

}  // namespace routing
