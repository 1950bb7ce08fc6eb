// What HyFlex's domains have in common.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "journeyman/plugin.hpp"
#include "journeyman/random.hpp"

namespace hyflex {

inline jm_parameter heuristics_parameter() {
    return jm::parameter::search_only(jm::parameter::choice(
        "heuristics", "classic", "classic", "HyFlex's heuristics, which are the only set."));
}

// From 0 to 4. A parameter on a boundary belongs to the lower fifth.
inline int fifth(double parameter) {
    return (parameter > 0.2) + (parameter > 0.4) + (parameter > 0.6) + (parameter > 0.8);
}
inline int mutation_steps(double intensity) { return 1 + fifth(intensity); }
inline int search_steps(double depth) { return std::array{10, 12, 14, 17, 20}[fifth(depth)]; }
// Rounded up, and at least 1.
inline int share_of(int count, double share) {
    return std::max(1, static_cast<int>(std::ceil(count * share)));
}

// In [0, count), but outside the `skipped` numbers from `first` on.
inline int draw_other(jm::Random& random, int count, int first, int skipped = 1) {
    const int drawn = random.below(count - skipped);
    return drawn < first ? drawn : drawn + skipped;
}

// Puts a random choice of the items at their front, in random order.
inline std::span<int> draw_some(jm::Random& random, std::span<int> items, int count) {
    for (int drawn = 0; drawn < count; ++drawn) {
        std::swap(items[drawn], items[drawn + random.below(items.size() - drawn)]);
    }
    return items.first(count);
}

inline std::vector<int> numbers_below(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

}  // namespace hyflex
