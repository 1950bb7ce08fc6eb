// The routes that result from cutting a few arcs and joining the loose ends in another way. This
// covers reversals, exchanges of tails, moved strings and their longer relatives.
#pragma once

#include <array>
#include <span>

#include "routing/search/splice.hpp"

namespace routing::k_opt {

constexpr int max_cuts = Splice::max_routes;

// The arc that leads to this position, which may be the route's size.
struct Cut {
    int slot;
    int position;

    bool operator==(const Cut&) const = default;
};
// Cut i leaves the loose ends 2i, before it, and 2i + 1, after it. Each has a partner.
using Partners = std::array<int, 2 * max_cuts>;

// Fills the splice. Returns false if the ends form a loop, or an open route with two starts.
bool trace(const Solution& solution, std::span<const Cut> cuts, const Partners& partners, bool open,
           Splice& splice);

}  // namespace routing::k_opt
