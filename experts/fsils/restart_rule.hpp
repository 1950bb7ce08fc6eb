#pragma once

#include <algorithm>
#include <utility>

#include "journeyman/base.hpp"

namespace fsils {

// Restarts when the iterations since a run's best, times the share of the budget spent, exceed the
// longest such wait that ended in an improvement. Times are shares of the budget.
class RestartRule {
public:
    void observe(bool improved, double run_best, double now) {
        ++wait_;
        if (!improved) {
            return;
        }
        longest_wait_ = std::max(longest_wait_, std::exchange(wait_, 0));
        if (run_best < best_ || (run_best == best_ && now - run_began_ < time_to_best_)) {
            best_ = run_best;
            time_to_best_ = now - run_began_;
        }
    }
    bool exhausted(double now) const {
        return wait_ * now > longest_wait_ && 1 - now >= time_to_best_;
    }
    void begin_run(double now) {
        wait_ = 0;
        run_began_ = now;
    }

private:
    double wait_ = 0;  // In iterations.
    double longest_wait_ = 1;
    double best_ = jm::infinity;
    double run_began_ = 0;
    double time_to_best_ = 0;
};

}  // namespace fsils
