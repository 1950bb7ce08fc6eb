#pragma once

#include <cstdint>
#include <vector>

#include "journeyman/domain_types.hpp"

namespace tour {

struct Edge {
    float cost;
    int from;
    int to;
};

// A number for each node, to be added to the costs of its edges, under which the cheapest spanning
// forest of these edges is close to a path (Held and Karp 1971). All tours gain the same amount,
// but the cheap edges are now much more often those of good tours.
// Adds its effort to `work`, and stops early if time is up.
std::vector<float> find_potentials(int size, const std::vector<Edge>& edges, jm::Host host,
                                   std::uint64_t& work);

}  // namespace tour
