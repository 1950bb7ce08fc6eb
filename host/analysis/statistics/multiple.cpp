#include "statistics/multiple.hpp"

#include <algorithm>
#include <boost/math/distributions/chi_squared.hpp>
#include <cmath>
#include <numeric>

namespace journeyman::statistics {

std::vector<double> holm(Values p_values, std::size_t tests) {
    std::vector<std::size_t> order(p_values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return p_values[index]; });
    std::vector<double> adjusted(p_values.size());
    std::size_t left = std::max(tests, p_values.size());
    double largest = 0;
    for (const std::size_t index : order) {
        largest = std::max(largest, p_values[index] * static_cast<double>(left--));
        adjusted[index] = std::min(largest, 1.0);
    }
    return adjusted;
}

RankTests::RankTests(const std::vector<std::vector<double>>& rows)
    : problems_(static_cast<double>(rows.size())),
      methods_(static_cast<double>(rows.front().size())),
      range_(rows.front().size()) {
    double scatter = 0;
    for (const std::vector<double>& row : rows) {
        scatter += rank_scatter(row);
    }
    double between = 0;
    double variances = 0;
    std::vector<double> column(rows.size());
    for (std::size_t method = 0; method < rows.front().size(); ++method) {
        std::ranges::transform(rows, column.begin(), [&](const auto& row) { return row[method]; });
        between += problems_ * std::pow(mean(column) - (methods_ + 1) / 2, 2);
        variances += std::pow(standard_deviation(column), 2);
    }
    friedman_ = scatter > 0 ? problems_ * (methods_ - 1) * between / scatter : 0;
    standard_error_ = std::sqrt(variances / methods_ / problems_);
}

double RankTests::friedman_p() const {
    return cdf(complement(boost::math::chi_squared(methods_ - 1), friedman_));
}

double RankTests::nemenyi_difference(double level) const {
    return range_.critical(level, INFINITY) * std::sqrt(methods_ * (methods_ + 1) / 12 / problems_);
}

double RankTests::tukey_difference(double level) const {
    return standard_error_ > 0
               ? range_.critical(level, methods_ * (problems_ - 1)) * standard_error_
               : NAN;
}

double RankTests::tukey_p(double difference) const {
    return standard_error_ > 0
               ? range_.survival(std::abs(difference) / standard_error_, methods_ * (problems_ - 1))
               : NAN;
}

}  // namespace journeyman::statistics
