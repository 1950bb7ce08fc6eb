// Two-sided tests of two samples. Values may be infinite.
#pragma once

#include <cstddef>
#include <span>

#include "statistics/descriptive.hpp"

namespace journeyman::statistics {

// Up to these sizes p is exact, given the ties. Beyond, it comes from the normal distribution, with
// corrections for ties and continuity.
inline constexpr std::size_t most_exact_differences = 50;
inline constexpr std::size_t most_exact_size_product = 400;

struct TestResult {
    double p = 1;
    double rank_biserial = 0;  // The effect size: from -1 to 1.
};

// Zeros are left out, as Wilcoxon did. The effect is positive where the differences are.
TestResult signed_rank_test(Values differences);

// The effect is positive where the first sample is larger.
TestResult rank_sum_test(Values first, Values second);

// Of so many wins and losses, whose sizes are unknown.
double sign_test_p(double wins, double losses);

// The least p that those two tests can give for so many values.
double least_signed_rank_p(std::size_t differences);
double least_rank_sum_p(std::size_t first, std::size_t second);

// Stouffer's combination of independent tests, which heeds their directions, and their mean effect.
TestResult combined(std::span<const TestResult> tests);

// Vargha and Delaney's chance that a value of the first exceeds one of the second; a tie is half.
double a12(Values sorted_first, Values sorted_second);

}  // namespace journeyman::statistics
