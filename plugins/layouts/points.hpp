// Where the generators put an instance's nodes.
#pragma once

#include <string_view>
#include <vector>

#include "geometry/metric.hpp"
#include "journeyman/plugin.hpp"
#include "journeyman/random.hpp"

namespace layouts {

enum class Layout { uniform, clustered, mixed, rings, towns, streets, grids, addresses };

// The parameter `layout`.
jm_parameter layout_parameter(const char* default_value = "uniform");

std::string_view name_of(Layout layout);

// In the unit square.
std::vector<geometry::Point> draw_points(int count, Layout layout, jm::Random& random);

}  // namespace layouts
