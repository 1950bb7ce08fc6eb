#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace geometry {

inline constexpr double mean_earth_radius = 6371.0088;  // In kilometres.

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;
};

enum class Formula {
    euclidean,
    manhattan,
    maximum,
    att,           // TSPLIB's pseudo-Euclidean distance, which rounds by itself.
    geo,           // TSPLIB's: x is latitude and y longitude, as DDD.MM. It rounds by itself.
    great_circle,  // Kilometres: x is longitude and y latitude, in degrees.
    matrix
};

// `dimacs` truncates to one decimal, as the DIMACS challenge on time windows does.
enum class Rounding { none, nearest, up, down, dimacs };

inline double rounded(double length, Rounding rounding) {
    // Baseline x86-64 has no instruction for floor, and lengths are never negative.
    const auto floor = [](double value) {
        return value < 0x1p52 ? static_cast<double>(static_cast<long long>(value)) : value;
    };
    switch (rounding) {
        case Rounding::nearest:
            return floor(length + 0.5);
        case Rounding::up:
            return std::ceil(length);
        case Rounding::down:
            return floor(length);
        case Rounding::dimacs:
            return floor(10 * length + 1e-9) / 10;  // A tenth that doubles cannot hold stays whole.
        case Rounding::none:
            break;
    }
    return length;
}

// The distances between an instance's nodes, by formula or from a matrix.
class Metric {
public:
    Metric() = default;
    // Distances are multiplied by `scale`, then rounded.
    Metric(Formula formula, std::vector<Point> points, Rounding rounding = Rounding::none,
           double scale = 1);
    // `weights` is row-major, from row to column. Its diagonal is ignored.
    Metric(int size, std::vector<double> weights);

    // The matrix of `distance(from, to)` among these nodes, numbered in this order.
    template <class Distance>
    static Metric among(const std::vector<int>& nodes, const Distance& distance) {
        std::vector<double> weights;
        weights.reserve(nodes.size() * nodes.size());
        for (const int from : nodes) {
            for (const int to : nodes) {
                weights.push_back(distance(from, to));
            }
        }
        return {static_cast<int>(nodes.size()), std::move(weights)};
    }

    int size() const { return size_; }
    Formula formula() const { return formula_; }
    Rounding rounding() const { return rounding_; }
    double scale() const { return scale_; }
    bool symmetric() const { return symmetric_; }
    // Empty for a matrix.
    const std::vector<Point>& points() const { return points_; }

    // The distances among these nodes, numbered in this order.
    Metric renumbered(const std::vector<int>& nodes) const;

    // Points in space whose straight-line distances rank neighbours like the formula, or nearly.
    // Empty for a matrix.
    std::vector<Point> embedding() const;

    double operator()(int from, int to) const {
        if (formula_ == Formula::matrix) {
            return weights_[static_cast<std::size_t>(from) * size_ + to];
        }
        if (formula_ == Formula::euclidean) {
            return rounded(straight(points_[from], points_[to]) * scale_);
        }
        return from == to ? 0 : by_other_formula(from, to);
    }
    double shorter_way(int a, int b) const {
        return symmetric_ ? (*this)(a, b) : std::min((*this)(a, b), (*this)(b, a));
    }

private:
    static double straight(const Point& a, const Point& b) {
        const double x = a.x - b.x;
        const double y = a.y - b.y;
        const double z = a.z - b.z;
        return std::sqrt(x * x + y * y + z * z);
    }
    double rounded(double length) const { return geometry::rounded(length, rounding_); }
    double by_other_formula(int from, int to) const;

    int size_ = 0;
    Formula formula_ = Formula::matrix;
    Rounding rounding_ = Rounding::none;
    double scale_ = 1;
    bool symmetric_ = true;
    std::vector<Point> points_;
    std::vector<Point> on_sphere_;
    std::vector<double> weights_;
};

}  // namespace geometry
