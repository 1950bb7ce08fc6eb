#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "apprentice/transfer/lanes.hpp"

namespace apprentice::transfer {

// Count-based novelty of cost changes: min(2, (mean count / this size's count)^exponent). A cycle
// of a move and its inverse repeats the same change, and is thus discounted.
class Novelty {
public:
    // With an exponent of 1 each size counts as much as any other, however often it is seen.
    explicit Novelty(float exponent) : exponent_(std::clamp(exponent, 0.0F, 1.0F)) {}

    // It is 1 for a size that has been seen as often as the average one. `size` is positive.
    float weigh(float size) {
        const std::uint32_t key = std::bit_cast<std::uint32_t>(size) >> ignored_bits;
        Slot& slot = slots_[(key * golden_ratio) >> (32 - index_bits)];
        if (slot.key != key) {
            slot = {key, 0};
            ++sizes_;
        }
        ++slot.count;
        ++changes_;
        const auto rarity = static_cast<float>(changes_ / (sizes_ * slot.count));
        return std::min(rough_exp2(exponent_ * rough_log2(Lanes{rarity}))[0], most_weight);
    }

private:
    struct Slot {
        std::uint32_t key = UINT32_MAX;
        float count = 0;
    };

    static constexpr int ignored_bits = 6;  // Which rounding may have changed.
    static constexpr int index_bits = 11;
    static constexpr std::uint32_t golden_ratio = 0x9E3779B1;
    static constexpr float most_weight = 2;

    float exponent_;
    std::vector<Slot> slots_{std::size_t{1} << index_bits};
    double changes_ = 0;
    double sizes_ = 0;
};

}  // namespace apprentice::transfer
