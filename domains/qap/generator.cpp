#include "qap/generator.hpp"

#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <vector>

#include "journeyman/base.hpp"
#include "journeyman/random.hpp"
#include "qap/instance.hpp"
#include "qap/instance_file.hpp"

namespace qap {
namespace {

struct Point {
    int x = 0;
    int y = 0;
};

template <class Entry>
Matrix symmetric_matrix(std::size_t size, Entry entry) {
    Matrix matrix(size);
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < row; ++column) {
            matrix[row][column] = matrix[column][row] = entry(row, column);
        }
    }
    return matrix;
}

Matrix uniform_matrix(std::size_t size, jm::Random& random) {
    return symmetric_matrix(size, [&](std::size_t, std::size_t) { return random.below(100); });
}

Matrix sparse_flows(std::size_t size, jm::Random& random) {
    return symmetric_matrix(size, [&](std::size_t, std::size_t) {
        return random.chance(1.0 / 3) ? 0 : random.between(1, 10);
    });
}

// One way each, and mostly none or small: the logarithm is about uniform.
Matrix skewed_flows(std::size_t size, jm::Random& random) {
    Matrix flow(size);
    for (std::size_t x = 0; x < size; ++x) {
        for (std::size_t y = 0; y < size; ++y) {
            if (x != y && random.chance(0.5)) {
                flow[x][y] = 1 + random.below(1 << random.below(12));
            }
        }
    }
    return flow;
}

Matrix grid_distances(std::size_t size) {
    const auto width = static_cast<int>(std::ceil(std::sqrt(size)));
    return symmetric_matrix(size, [&](std::size_t k, std::size_t l) {
        const std::div_t one = std::div(static_cast<int>(k), width);
        const std::div_t other = std::div(static_cast<int>(l), width);
        return std::abs(one.quot - other.quot) + std::abs(one.rem - other.rem);
    });
}

Matrix clustered_distances(std::size_t size, jm::Random& random) {
    std::vector<Point> centres(2 + random.below(1 + size / 10));
    for (Point& centre : centres) {
        centre = {random.below(1000), random.below(1000)};
    }
    std::vector<Point> points(size);
    for (Point& point : points) {
        const Point centre = centres[random.below(centres.size())];
        point = {centre.x + random.below(100), centre.y + random.below(100)};
    }
    return symmetric_matrix(size, [&](std::size_t k, std::size_t l) {
        const int across = points[k].x - points[l].x;
        const int up = points[k].y - points[l].y;
        return std::round(std::sqrt(across * across + up * up));
    });
}

}  // namespace

std::string generate_instance(std::uint64_t size, std::uint64_t seed, Kind kind) {
    if (size < 2 || size > most_facilities) {
        throw jm::BadInput("the size must be from 2 up to " + std::to_string(most_facilities) +
                           " facilities, not " + std::to_string(size));
    }
    if (kind == Kind::by_seed) {
        kind = static_cast<Kind>(1 + seed % 3);
    }
    const std::string name = jm::split(kind_names)[static_cast<std::size_t>(kind)] +
                             std::to_string(size) + "-" + std::to_string(seed);
    jm::Random random(seed);
    if (kind == Kind::grid) {
        return write_instance(name, sparse_flows(size, random), grid_distances(size));
    }
    if (kind == Kind::clustered) {
        const Matrix flow = skewed_flows(size, random);
        return write_instance(name, flow, clustered_distances(size, random));
    }
    const Matrix flow = uniform_matrix(size, random);
    return write_instance(name, flow, uniform_matrix(size, random));
}

}  // namespace qap
