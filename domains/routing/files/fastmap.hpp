#pragma once

#include <vector>

#include "routing/problem.hpp"

namespace routing {

// Places on paper whose distances resemble the problem's, for instances that have no coordinates.
std::vector<geometry::Point> fastmap(const Problem& problem);

}  // namespace routing
