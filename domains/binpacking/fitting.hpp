// The greedy packing rules: first fit and best fit.
#pragma once

#include "binpacking/packing.hpp"

namespace binpacking {

// Each item in turn goes into the earliest bin with room.
Bins first_fit(const Problem& problem, std::span<const int> items);

// The loose item goes into the bin that it fills most tightly, or into a new one.
inline void best_fit(const Problem& problem, Packing& packing, int item) {
    packing.add(packing.first_rank_within(problem.capacity - problem.sizes[item]), {&item, 1});
}

std::int64_t load_of(const Problem& problem, std::span<const int> items);
// The bins must be neither empty nor overfull.
void fill(const Problem& problem, const Bins& bins, Packing& packing);
// Keeps what fits of the bins, and packs all other items by best fit, the largest first.
void mend(const Problem& problem, Bins bins, Packing& packing);

}  // namespace binpacking
