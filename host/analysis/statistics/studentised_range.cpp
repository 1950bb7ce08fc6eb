// Both integrals are of smooth bells, for which evenly spaced sums converge exponentially. The
// inner one is tabulated, since a comparison asks for thousands of chances.
#include "statistics/studentised_range.hpp"

#include <algorithm>
#include <boost/math/interpolators/cardinal_cubic_b_spline.hpp>
#include <boost/math/tools/roots.hpp>
#include <cmath>
#include <numbers>
#include <vector>

namespace journeyman::statistics {
namespace {

constexpr double widest_range = 14;
constexpr double range_step = 1.0 / 32;

double normal_below(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

// Sums over the largest value z the chance that not all others lie within `range` of it.
double chance_of_wider(double range, double groups) {
    double wider = 0;
    double all = 0;
    for (int eighth = -64; eighth <= 72; ++eighth) {
        const double z = eighth / 8.0;
        const double below = normal_below(z);
        const double density = std::exp(-z * z / 2) * std::pow(below, groups - 1);
        wider += density * (1 - std::pow(1 - normal_below(z - range) / below, groups - 1));
        all += density;
    }
    return wider / all;
}

}  // namespace

StudentisedRange::StudentisedRange(std::size_t groups) {
    std::vector<double> chances;
    for (int step = 0; step * range_step <= widest_range; ++step) {
        chances.push_back(chance_of_wider(step * range_step, static_cast<double>(groups)));
    }
    // Only the range of two values has a density at zero.
    const double first_slope = groups == 2 ? -std::numbers::inv_sqrtpi : 0;
    range_survival_ =
        [spline = boost::math::interpolators::cardinal_cubic_b_spline<double>(
             chances.data(), chances.size(), 0, range_step, first_slope, 0)](double range) {
            return range < widest_range ? std::clamp(spline(range), 0.0, 1.0) : 0;
        };
}

double StudentisedRange::survival(double q, double freedom) const {
    if (std::isinf(freedom)) {
        return range_survival_(q);
    }
    // Goes both ways from the mode of the logarithm of the estimate.
    const double step = std::min(0.03, 0.35 / std::sqrt(freedom));
    double beyond = range_survival_(q);
    double all = 1;
    for (const double direction : {-step, step}) {
        double density = 1;
        for (int node = 1; density > 1e-14; ++node) {
            const double logarithm = node * direction;
            density = std::exp(freedom * (logarithm - std::expm1(2 * logarithm) / 2));
            beyond += density * range_survival_(q * std::exp(logarithm));
            all += density;
        }
    }
    return beyond / all;
}

double StudentisedRange::critical(double chance, double freedom) const {
    return boost::math::tools::bisect([&](double q) { return survival(q, freedom) - chance; }, 0.0,
                                      1e6, boost::math::tools::eps_tolerance<double>(36))
        .first;
}

}  // namespace journeyman::statistics
