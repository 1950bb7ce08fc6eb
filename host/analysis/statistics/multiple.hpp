// Tests of several methods at once.
#pragma once

#include <cstddef>
#include <vector>

#include "statistics/descriptive.hpp"
#include "statistics/studentised_range.hpp"

namespace journeyman::statistics {

// Holm's adjusted p-values, in the given order. `tests` may count further ones, whose p is taken
// to be 1.
std::vector<double> holm(Values p_values, std::size_t tests = 0);

// Tests on a table of ranks: a row for each problem and a column for each method, two or more of
// both.
class RankTests {
public:
    explicit RankTests(const std::vector<std::vector<double>>& rows);

    // Corrected for ties; p is from the chi-squared distribution.
    double friedman_statistic() const { return friedman_; }
    double friedman_p() const;

    // The least significant difference of two average ranks.
    double nemenyi_difference(double level) const;

    // Tukey's HSD, with each method's ranks as its sample. NaN if no method's rank varies.
    double tukey_difference(double level) const;
    double tukey_p(double difference) const;

private:
    double problems_;
    double methods_;
    StudentisedRange range_;
    double friedman_ = 0;
    double standard_error_ = 0;  // Of an average rank.
};

}  // namespace journeyman::statistics
