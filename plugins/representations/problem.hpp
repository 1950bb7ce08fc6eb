// A problem that is known only through a function of a vector of integers.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "journeyman/domain_types.hpp"

namespace representations {

inline constexpr std::size_t most_items = 1'000'000;
inline constexpr std::int64_t largest_bound = 1'000'000'000'000'000;

using Items = std::vector<std::int64_t>;

// Fills `values` with the objectives in their natural sign, then the violation, which is preset to
// 0. An infinitely bad objective means infeasible. It may be called on several threads at once, and
// may throw. It returns false only to leave a search that is being cancelled.
using Function = bool (*)(void* user, const std::int64_t* items, std::size_t size, double* values);

struct Problem {
    std::size_t size() const { return lower.size(); }

    // Each item's bounds, which are inclusive. A permutation's are 0 and its size less 1.
    Items lower;
    Items upper;
    std::vector<jm::Objective> objectives;
    bool constrained = false;  // Whether the function ever sets a violation.
    Function function = nullptr;
    std::shared_ptr<void> user;
};

struct Solution {
    bool operator==(const Solution& other) const { return items == other.items; }

    Items items;
    jm::Value value;
};

}  // namespace representations
