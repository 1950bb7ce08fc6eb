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

// Stouffer's combination of independent tests, which heeds their directions, and their mean effect.
TestResult combined(std::span<const TestResult> tests);

// Vargha and Delaney's chance that a value of the first exceeds one of the second; a tie is half.
double a12(Values sorted_first, Values sorted_second);

}  // namespace journeyman::statistics
