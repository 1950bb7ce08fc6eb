// When to construct a new solution, and when to stop doing so and go on with the best run.
#pragma once

#include "journeyman/base.hpp"

namespace adaphh {

class Restarts {
public:
    enum class Action {
        carry_on,
        restart,
        archive_and_restart,  // The run is the best so far.
        resume_archive
    };

    // After each acceptance decision. Times are shares of the budget.
    Action decide(bool exhausted, double run_best, double now) {
        return open_ && (exhausted || now > latest_return) ? reconsider(exhausted, run_best, now)
                                                           : Action::carry_on;
    }

private:
    static constexpr double latest_return = 0.55;

    Action reconsider(bool exhausted, double run_best, double now);
    bool too_late(double now) const;

    bool open_ = true;
    double archived_ = jm::infinity;
    int failed_runs_ = 0;  // In a row.
};

}  // namespace adaphh
