#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace jm {

// SplitMix64 (Steele, Lea and Flood 2014), with its own distributions: those of the standard
// library differ between implementations, and a seed must give the same search everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(mix(seed)) {}

    // A seed for one of several independent streams.
    static std::uint64_t derive(std::uint64_t seed, std::uint64_t stream) {
        return mix(mix(seed) + (stream + 1) * increment);
    }

    std::uint64_t next() { return mix(state_ += increment); }

    // In [0, 1).
    double uniform() { return static_cast<double>(next() >> 11) * 0x1.0p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    bool chance(double probability) { return uniform() < probability; }

    // In [0, count), for a count from 1 to 2^32.
    template <class Integer>
    Integer below(Integer count) {
        const std::uint64_t bits = next();
        const auto range = static_cast<std::uint64_t>(count);
        const std::uint64_t carry = ((bits & 0xffffffffU) * range) >> 32;
        return static_cast<Integer>(((bits >> 32) * range + carry) >> 32);
    }
    // In [low, high].
    int between(int low, int high) { return low + below(high - low + 1); }

    template <class Range>
    void shuffle(Range&& items) {
        for (std::size_t left = std::size(items); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15U;

    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
        return bits ^ (bits >> 31);
    }

    std::uint64_t state_;
};

}  // namespace jm
