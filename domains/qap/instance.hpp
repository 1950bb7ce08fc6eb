#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace qap {

inline constexpr std::size_t most_facilities = 2000;
// Of the sum of all flows times the longest distance. The search adds up a few dozen such
// products in halves, which a double then holds exactly, in any order.
inline constexpr double most_cost = 1e14;

using Permutation = std::vector<std::uint32_t>;

Permutation identity(std::size_t size);
void invert(const Permutation& permutation, Permutation& inverse);

class Matrix {
public:
    explicit Matrix(std::size_t size) : size_(size), values_(size * size) {}

    std::size_t size() const { return size_; }
    std::span<double> operator[](std::size_t row) { return {&values_[row * size_], size_}; }
    std::span<const double> operator[](std::size_t row) const {
        return {&values_[row * size_], size_};
    }
    std::span<const double> values() const { return values_; }

private:
    std::size_t size_;
    std::vector<double> values_;
};

// The flows or the distances, as the search reads them. With facilities x and y at locations k
// and l, their cost in both directions is the sum over the layers of flow[x][y] * distance[k][l].
struct Side {
    // The symmetric part, and the antisymmetric one if both sides have one. Their diagonals are
    // zero. A column is thus a row, up to a sign that cancels.
    std::vector<Matrix> layers;
    std::vector<double> diagonal;
    std::vector<double> totals;  // Each row's sum plus its column's.
};

struct Solution {
    Permutation location;  // Of each facility.
    double cost = 0;

    bool operator==(const Solution& other) const { return location == other.location; }
};

class Instance {
public:
    Instance(Matrix flow, Matrix distance);

    std::size_t size() const { return flow_.size(); }
    const Side& facilities() const { return facilities_; }
    const Side& locations() const { return locations_; }

    // By the definition.
    double cost(const Permutation& location) const;
    // What the cost would gain if two facilities changed places, in O(n).
    double swap_delta(const Permutation& location, std::size_t x, std::size_t y) const;
    // The mean size of a random swap's delta.
    double typical_delta() const;

private:
    Matrix flow_;
    Matrix distance_;
    Side facilities_;
    Side locations_;
};

}  // namespace qap
