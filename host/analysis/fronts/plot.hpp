#pragma once

#include <string>
#include <vector>

#include "fronts/selection.hpp"

namespace journeyman {

// Two objectives give a scatter plot. More give parallel axes, and three also each pair's scatter.
std::string front_svg(const Front& front, const std::vector<MarkedPoint>& marks);

// A heading and a row per marked point. Rows are numbered only where none is chosen, since a saved
// choice has other numbers.
std::vector<std::vector<std::string>> marked_point_table(const Front& front,
                                                         const std::vector<MarkedPoint>& marks);

}  // namespace journeyman
