#pragma once

#include "routing/search/instance.hpp"

namespace routing {

// Lets routes take spare vehicles or trade theirs, where that changes no value and leaves more
// customers with the kind that they had before. `earlier_kinds` has one for each customer's node,
// which may be `any_kind`.
void keep_vehicles(const Instance& instance, std::span<const int> earlier_kinds, RoutePlan& plan);

}  // namespace routing
