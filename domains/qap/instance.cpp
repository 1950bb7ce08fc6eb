#include "qap/instance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "journeyman/random.hpp"
#include "qap/rows.hpp"

namespace qap {
namespace {

bool symmetric(const Matrix& matrix) {
    for (std::size_t row = 0; row < matrix.size(); ++row) {
        for (std::size_t column = 0; column < row; ++column) {
            if (matrix[row][column] != matrix[column][row]) {
                return false;
            }
        }
    }
    return true;
}

Side split(const Matrix& matrix, double scale, bool skewed) {
    const std::size_t size = matrix.size();
    Side side{std::vector(skewed ? 2 : 1, Matrix(size)), std::vector<double>(size),
              std::vector<double>(size)};
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            const double out = matrix[row][column];
            const double back = matrix[column][row];
            side.totals[row] += out + back;
            side.layers[0][row][column] = row == column ? 0 : scale * (out + back);
            if (skewed) {
                side.layers[1][row][column] = scale * (out - back);
            }
        }
        side.diagonal[row] = matrix[row][row];
    }
    return side;
}

}  // namespace

Permutation identity(std::size_t size) {
    Permutation permutation(size);
    std::iota(permutation.begin(), permutation.end(), 0U);
    return permutation;
}

void invert(const Permutation& permutation, Permutation& inverse) {
    inverse.resize(permutation.size());
    for (std::uint32_t index = 0; index < permutation.size(); ++index) {
        inverse[permutation[index]] = index;
    }
}

Instance::Instance(Matrix flow, Matrix distance)
    : flow_(std::move(flow)), distance_(std::move(distance)) {
    const bool skewed = !symmetric(flow_) && !symmetric(distance_);
    facilities_ = split(flow_, 1, skewed);
    locations_ = split(distance_, 0.5, skewed);
}

double Instance::cost(const Permutation& location) const {
    double sum = 0;
    for (std::size_t x = 0; x < size(); ++x) {
        for (std::size_t y = 0; y < size(); ++y) {
            sum += flow_[x][y] * distance_[location[x]][location[y]];
        }
    }
    return sum;
}

double Instance::swap_delta(const Permutation& location, std::size_t x, std::size_t y) const {
    const std::size_t k = location[x];
    const std::size_t l = location[y];
    // The sums below take the pair's own cost away twice, and do not put its new one back.
    double delta = 2 * facilities_.layers[0][x][y] * locations_.layers[0][k][l];
    delta += (facilities_.diagonal[x] - facilities_.diagonal[y]) *
             (locations_.diagonal[l] - locations_.diagonal[k]);
    for (std::size_t layer = 0; layer < facilities_.layers.size(); ++layer) {
        const Matrix& flow = facilities_.layers[layer];
        const Matrix& distance = locations_.layers[layer];
        delta += dot_of_differences(flow[x], flow[y], distance[l], distance[k], location);
    }
    return delta;
}

double Instance::typical_delta() const {
    constexpr int samples = 256;
    jm::Random random(1);
    Permutation location = identity(size());
    double sum = 0;
    for (int sample = 0; sample < samples && size() > 1; ++sample) {
        random.shuffle(location);
        const std::size_t x = random.below(size());
        sum += std::abs(swap_delta(location, x, (x + 1 + random.below(size() - 1)) % size()));
    }
    return std::max(sum / samples, 1.0);
}

}  // namespace qap
