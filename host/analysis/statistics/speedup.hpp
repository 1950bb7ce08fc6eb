// How much sooner one solver reaches another's quality, from whole runs at several budgets.
#pragma once

#include <vector>

namespace journeyman::statistics {

// One solver's runs on one problem at one budget.
struct BudgetSample {
    double budget = 0;
    std::vector<double> costs;  // Minimised, and infinite for unsolved runs. Not empty.
};

// By rising budget. Within a family, a solver has equally many budgets on every problem.
struct ProblemSamples {
    std::vector<BudgetSample> solver;
    std::vector<BudgetSample> control;
};
using FamilySamples = std::vector<ProblemSamples>;

// Outside the budgets that were run, one end is 0 or infinite.
struct Bounds {
    double low = 0;
    double high = 0;
};

struct SpeedupEstimate {
    Bounds factor;    // Equal where the budgets settle it.
    Bounds interval;  // NaN with too few runs.
};

// The budget that the control needs for its mean quality at its largest, over that which the solver
// needs; the geometric mean over the families. A family of `fewest_problems` or more has its
// problems resampled, and a smaller one its runs.
SpeedupEstimate speedup(const std::vector<FamilySamples>& families, std::size_t fewest_problems,
                        double significance_level);

}  // namespace journeyman::statistics
