#pragma once

#include <cstdint>
#include <string>

namespace maxcut {

enum class Kind { any, random, scale_free, torus, gaussian_torus };
inline constexpr const char* kind_names = "any|random|scale-free|torus|gaussian-torus";

std::string generate(std::uint64_t vertices, std::uint64_t seed, Kind kind);

}  // namespace maxcut
