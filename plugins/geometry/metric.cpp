#include "geometry/metric.hpp"

#include <numbers>

namespace geometry {
namespace {

// TSPLIB's published lengths depend on this radius and this value of pi.
constexpr double tsplib_earth_radius = 6378.388;
constexpr double tsplib_pi = 3.141592;

double tsplib_radians(double degrees_and_minutes) {
    const double degrees = std::trunc(degrees_and_minutes);
    return tsplib_pi * (degrees + 5 * (degrees_and_minutes - degrees) / 3) / 180;
}

double tsplib_geo(const Point& a, const Point& b) {
    const double across = std::cos(tsplib_radians(a.y) - tsplib_radians(b.y));
    const double difference = std::cos(tsplib_radians(a.x) - tsplib_radians(b.x));
    const double sum = std::cos(tsplib_radians(a.x) + tsplib_radians(b.x));
    const double cosine = 0.5 * ((1 + across) * difference - (1 - across) * sum);
    return std::floor(tsplib_earth_radius * std::acos(std::clamp(cosine, -1.0, 1.0)) + 1);
}

Point on_unit_sphere(double latitude, double longitude) {
    return {std::cos(latitude) * std::cos(longitude), std::cos(latitude) * std::sin(longitude),
            std::sin(latitude)};
}

}  // namespace

Metric::Metric(Formula formula, std::vector<Point> points, Rounding rounding, double scale)
    : size_(static_cast<int>(points.size())),
      formula_(formula),
      rounding_(rounding),
      scale_(scale),
      points_(std::move(points)) {
    constexpr double degree = std::numbers::pi / 180;
    for (const Point& point : points_) {
        if (formula == Formula::great_circle) {
            on_sphere_.push_back(on_unit_sphere(point.y * degree, point.x * degree));
        } else if (formula == Formula::geo) {
            on_sphere_.push_back(on_unit_sphere(tsplib_radians(point.x), tsplib_radians(point.y)));
        }
    }
}

Metric::Metric(int size, std::vector<double> weights) : size_(size), weights_(std::move(weights)) {
    for (int from = 0; from < size; ++from) {
        weights_[static_cast<std::size_t>(from) * size + from] = 0;
        for (int to = 0; to < from && symmetric_; ++to) {
            symmetric_ = (*this)(from, to) == (*this)(to, from);
        }
    }
}

Metric Metric::renumbered(const std::vector<int>& nodes) const {
    if (formula_ != Formula::matrix) {
        std::vector<Point> points(nodes.size());
        std::ranges::transform(nodes, points.begin(), [&](int node) { return points_[node]; });
        return {formula_, std::move(points), rounding_, scale_};
    }
    return among(nodes, *this);
}

std::vector<Point> Metric::embedding() const { return on_sphere_.empty() ? points_ : on_sphere_; }

double Metric::by_other_formula(int from, int to) const {
    const Point& a = points_[from];
    const Point& b = points_[to];
    const double x = std::abs(a.x - b.x);
    const double y = std::abs(a.y - b.y);
    const double z = std::abs(a.z - b.z);
    switch (formula_) {
        case Formula::manhattan:
            return rounded((x + y + z) * scale_);
        case Formula::maximum:
            return rounded(std::max({x, y, z}) * scale_);
        case Formula::att:
            return std::ceil(std::sqrt((x * x + y * y) / 10) * scale_);
        case Formula::geo:
            return tsplib_geo(a, b) * scale_;
        default: {
            const double half_chord = straight(on_sphere_[from], on_sphere_[to]) / 2;
            return rounded(2 * mean_earth_radius * std::asin(std::min(half_chord, 1.0)) * scale_);
        }
    }
}

}  // namespace geometry
