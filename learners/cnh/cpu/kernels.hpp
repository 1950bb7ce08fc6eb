// The arithmetic of the cpu back end, in the widest vectors that the processor has. A plain `count`
// is a multiple of 16.
#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace cnh::cpu {

using Floats = hwy::AlignedVector<float>;
using Nodes = std::span<const std::uint16_t>;

// Rows of numbers, one for each node, are padded to whole vectors.
constexpr std::size_t padded(std::size_t nodes) { return (nodes + 15) / 16 * 16; }

// Rows of a matrix that lie `stride` numbers apart.
template <class Number>
struct Rows {
    Number* values;
    std::size_t stride;

    Number* operator[](std::size_t row) const { return values + row * stride; }
};

// The right-hand side of a product, in panels of 16 columns that are read straight through.
struct Packed {
    static constexpr std::size_t panel = 16;

    // The entry at (k, column) is source[k * depth_stride + column * column_stride] * factor.
    void pack(const float* source, std::size_t new_depth, std::size_t depth_stride,
              std::size_t columns, std::size_t column_stride, float factor = 1);

    std::size_t depth = 0;
    std::size_t panels = 0;  // The last is padded with zeros.
    Floats values;
};

// product = left * right + bias, in whole panels. `bias` may be null.
void multiply(Rows<const float> left, std::size_t rows, const Packed& right, const float* bias,
              Rows<float> product);

// Turns scores + slope * bias into their softmax, but for the division: returns the sum to divide
// by.
float exponentiate(float* scores, const float* bias, std::size_t count, float slope = 1);

// Adds `weight` times the distances between the points. `x` and `y` are as long as a row.
void add_distances(const float* x, const float* y, std::size_t points, float weight,
                   Rows<float> table);

// Turns each into -log(1 + distance / unit).
void distances_to_bias(float* values, std::size_t count, float unit);

void add_multiple(const float* values, float factor, std::size_t count, float* sums);

// The inputs of look_ahead_features(), with a number for each candidate in each row.
struct LookAheadInputs {
    const float* detours;  // From the current node to the candidate, and on to the depot.
    const float* demands;
    const float* from_current;          // The current node's weight for each feature.
    Rows<const float> from_candidates;  // A row for each feature.
    float slack;
    float free_capacity;
};

void add_look_ahead(const LookAheadInputs& inputs, std::size_t count, float* scores);

void gelu(float* values, std::size_t count);

// The preference, which is the last token, and the depot, which is the first.
struct SpecialTokens {
    bool depot;
    float weight;  // Of each in a normalisation's mean and variance.
};

// A residual connection and instance normalisation: adds `update` to `tokens`, then normalises each
// channel across the tokens.
void add_and_normalise(float* tokens, const float* update, std::size_t rows, const float* scale,
                       const float* shift, SpecialTokens special);

}  // namespace cnh::cpu
