#pragma once

#include <algorithm>

namespace adaphh {

// Where a search stands in its budget.
struct BudgetState {
    double progress;
    double rate;  // Nominal seconds per unit of the search's clock.

    double remaining() const { return 1 - progress; }
    // A total of time as a divisor, in nominal seconds.
    double seconds(double time) const { return std::max(time * rate, 0.001); }
};

}  // namespace adaphh
