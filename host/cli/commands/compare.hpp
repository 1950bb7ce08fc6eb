#pragma once

#include <vector>

#include "comparison/comparison.hpp"

namespace journeyman {

void warn_of(const std::vector<Comparison>& comparisons);

}  // namespace journeyman
