#pragma once

#include <cstdint>
#include <string>

namespace knapsack {

// How profits follow weights, after Pisinger, "Where are the hard knapsack problems?" (2005).
enum class Kind { any, uncorrelated, weak, strong, inverse, subset_sum };
inline constexpr const char* kind_names = "any|uncorrelated|weak|strong|inverse|subset-sum";

std::string generate(std::uint64_t items, std::uint64_t seed, Kind kind);

}  // namespace knapsack
