#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

#include "common/errors.hpp"
#include "loader/abi_sizes.hpp"

namespace journeyman {

// Copies a plugin's array of structs, which may be longer than ours, or lack our last members.
template <class Struct>
std::vector<Struct> copy_sized_array(const Struct* items, std::uint64_t count) {
    if (count > 0 && (items == nullptr || !sized(*items))) {
        throw Fault("an array that it describes is missing, or its elements lack their size");
    }
    std::vector<Struct> copies(count);
    for (std::uint64_t i = 0; i < count; ++i) {
        std::memcpy(&copies[i], reinterpret_cast<const char*>(items) + i * items->size,
                    std::min<std::size_t>(items->size, sizeof(Struct)));
    }
    return copies;
}

}  // namespace journeyman
