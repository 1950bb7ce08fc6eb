#include "qap/rows.hpp"

#include <array>
#include <cstddef>
#include <numeric>

namespace qap {
namespace {

// A compiler may not reorder a sum of doubles, so this one is written in lanes.
template <class Term>
[[gnu::always_inline]] inline double sum(std::size_t count, Term term) {
    std::array<double, 8> lanes{};
    std::size_t first = 0;
    for (; first + lanes.size() <= count; first += lanes.size()) {
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            lanes[lane] += term(first + lane);
        }
    }
    double rest = 0;
    for (; first < count; ++first) {
        rest += term(first);
    }
    return std::reduce(lanes.begin(), lanes.end(), rest);
}

}  // namespace

double dot(Row a, Row b) {
    return sum(a.size(), [&](std::size_t i) { return a[i] * b[i]; });
}

double dot_of_differences(Row a, Row b, Row c, Row d, std::span<const std::uint32_t> at) {
    return sum(a.size(), [&](std::size_t i) { return (a[i] - b[i]) * (c[at[i]] - d[at[i]]); });
}

void add_outer_product(std::span<double> table, Row down, Row across) {
    const std::size_t size = down.size();
    const std::size_t stride = table.size() / size;
    for (std::size_t i = 0; i < size; ++i) {
        const double factor = down[i];
        if (factor == 0) {
            continue;
        }
        for (std::size_t j = 0; j < size; ++j) {
            table[i * stride + j] += factor * across[j];
        }
    }
}

}  // namespace qap
