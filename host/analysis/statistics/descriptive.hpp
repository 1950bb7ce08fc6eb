// Summaries of a sample. None takes NaN, and each returns NaN where it has too few values.
#pragma once

#include <span>
#include <vector>

namespace journeyman::statistics {

using Values = std::span<const double>;

double mean(Values values);
// With n - 1 as the divisor.
double standard_deviation(Values values);
// Interpolates linearly, as R and NumPy do by default. The largest values may be infinite.
double quantile(Values sorted, double share);

// From 1 for the least. Equal values share the mean of their places.
std::vector<double> ranks(Values values);
// The sum of the squared distances of all ranks from their mean. Ties make it smaller, so variances
// that are written with it need no further correction.
double rank_scatter(Values ranks);

// CHeSC 2011: the eight least values earn 10, 8, 6, 5, 4, 3, 2 and 1, and equal ones share the
// points of their places.
std::vector<double> formula_one_points(Values values);

// Within a relative 1e-12, since a sum of reals depends on its order.
bool nearly_equal(double a, double b);
// Gives nearly equal values the least of them, so that they tie.
std::vector<double> with_noise_removed(Values values);

}  // namespace journeyman::statistics
