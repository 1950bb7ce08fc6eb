// The loops over rows in which the search spends its time. All rows of a call are equally long.
#pragma once

#include <cstdint>
#include <span>

namespace qap {

using Row = std::span<const double>;

double dot(Row a, Row b);

// The sum over i of (a[i] - b[i]) * (c[at[i]] - d[at[i]]).
double dot_of_differences(Row a, Row b, Row c, Row d, std::span<const std::uint32_t> at);

// Adds down[i] * across[j] to each entry (i, j) of a square table, whose rows may be padded.
void add_outer_product(std::span<double> table, Row down, Row across);

}  // namespace qap
