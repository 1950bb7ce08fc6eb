#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "loader/registry.hpp"

namespace journeyman {

struct GenerateOptions {
    std::string domain;
    std::uint64_t size = 0;
    std::uint64_t seed = 1;
    std::vector<std::string> assignments{};
    std::optional<std::string> out{};  // Where to write it too.
};

// A random instance. The same options give the same content.
InputFile generate(const Registry& registry, const GenerateOptions& options);

}  // namespace journeyman
