#include "geometry/plane.hpp"

#include <algorithm>

namespace geometry {
namespace {

// In details. Floats then resolve a thousandth of one.
constexpr double widest_extent = 1e4;
// In radians. Within this angle a tangent plane shortens no distance by more than 0.13%.
constexpr double widest_angle = 0.05;

double dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

// On the plane that touches the earth at the first point, in kilometres.
std::vector<Point> project(const std::vector<Point>& on_sphere) {
    const Point up = on_sphere.front();
    const double level = std::hypot(up.x, up.y);
    if (level == 0) {
        return {};
    }
    const Point east{-up.y / level, up.x / level, 0};
    const Point north{-up.z * east.y, up.z * east.x, level};
    std::vector<Point> points;
    for (const Point& point : on_sphere) {
        if (dot(point, up) < std::cos(widest_angle)) {
            return {};
        }
        points.push_back(
            {mean_earth_radius * dot(point, east), mean_earth_radius * dot(point, north)});
    }
    return points;
}

}  // namespace

std::vector<PlanePoint> flatten(const Metric& metric, double detail) {
    std::vector<Point> points;
    if (metric.formula() == Formula::euclidean) {
        points = metric.points();
    } else if (metric.formula() == Formula::great_circle && metric.size() > 0) {
        points = project(metric.embedding());
    }
    // The squares of distances must fit a float too.
    if (detail < 1e-12 || detail > 1e12) {
        return {};
    }
    std::vector<PlanePoint> spots;
    for (const Point& point : points) {
        const double x = (point.x - points.front().x) * metric.scale();
        const double y = (point.y - points.front().y) * metric.scale();
        if (point.z != points.front().z ||
            std::max(std::abs(x), std::abs(y)) > widest_extent * detail) {
            return {};
        }
        spots.push_back({static_cast<float>(x), static_cast<float>(y)});
    }
    return spots;
}

}  // namespace geometry
