#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "hyflex/conventions.hpp"

namespace binpacking {

// With these, the squares of the loads add up exactly in 64 bits.
inline constexpr int max_items = 100'000;
inline constexpr int max_capacity = 10'000'000;

// Items are numbered from 0 by falling size. Sizes are whole numbers from 1 to the capacity.
struct Problem {
    struct Peers {
        int first;
        int count;
    };

    Problem(int bin_capacity, const std::vector<int>& written_sizes, int units_in_one = 1)
        : capacity(bin_capacity),
          scale(units_in_one),
          written_place(hyflex::numbers_below(static_cast<int>(written_sizes.size()))) {
        std::ranges::stable_sort(written_place, std::greater(),
                                 [&](int place) { return written_sizes[place]; });
        for (jm::Random random(0); const int place : written_place) {
            sizes.push_back(written_sizes[place]);
            keys.push_back(random.next());
        }
        for (const int size : sizes) {
            const auto equal = std::ranges::equal_range(sizes, size, std::greater());
            peers.push_back(
                {static_cast<int>(equal.begin() - sizes.begin()), static_cast<int>(equal.size())});
        }
    }

    int items() const { return static_cast<int>(sizes.size()); }
    std::int64_t total_size() const {
        return std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0});
    }
    // No packing has fewer bins.
    std::int64_t bins_by_volume() const { return (total_size() + capacity - 1) / capacity; }

    int capacity;
    int scale;                       // What the file's numbers were multiplied by.
    std::vector<int> written_place;  // Each item's place in the file, from 0.
    std::vector<int> sizes;
    std::vector<Peers> peers;         // The items of each item's size.
    std::vector<std::uint64_t> keys;  // Random, so that their sum is a hash of a set of items.
};

// Lists of items.
using Bins = std::vector<std::vector<int>>;

}  // namespace binpacking
