#pragma once

#include <cstdint>
#include <string>

namespace qap {

enum class Kind : std::uint8_t { by_seed, uniform, grid, clustered };
inline constexpr const char* kind_names = "any|uniform|grid|clustered";

// The text of an .flp file.
std::string generate_instance(std::uint64_t size, std::uint64_t seed, Kind kind);

}  // namespace qap
