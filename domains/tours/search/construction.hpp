#pragma once

#include "tours/search/workspace.hpp"

namespace tour {

// Takes candidate edges from the cheapest on, with some noise, wherever they extend a path. Then
// goes from each path's end to the nearest path left.
Order greedy_order(Workspace& space);

}  // namespace tour
