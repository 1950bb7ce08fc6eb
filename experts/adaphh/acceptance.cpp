#include "adaphh/acceptance.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace adaphh {

void Acceptance::begin_run(double cost) {
    bests_.fill(cost);
    lower_threshold();
    stuck_ = false;
}

void Acceptance::resume(const Bests& bests) {
    bests_ = bests;
    lower_threshold();
}

Acceptance::Decision Acceptance::judge(double candidate, double current, double remaining) {
    const int length = std::min(10, 5 + static_cast<int>(6 * remaining * remaining * remaining));
    threshold_ = std::min(threshold_, length - 1);
    ++since_best_;
    if (candidate < run_best()) {
        take_new_best(candidate, remaining);
    }
    if (candidate <= current) {
        refused_ = candidate < current ? 0 : refused_;
        return {true, false};
    }

    const bool accepted = refused_ >= iteration_limit_ && candidate <= bests_[threshold_];
    refused_ = accepted ? 0 : std::min(refused_ + 1, iteration_limit_);
    if (++worse_at_threshold_ < 5 * iteration_limit_) {
        return {accepted, false};
    }
    worse_at_threshold_ = 0;
    if (threshold_ < length - 1) {
        ++threshold_;
        return {accepted, false};
    }
    stuck_ = true;
    return {accepted, true};
}

void Acceptance::lower_threshold() {
    threshold_ = 1;
    refused_ = 0;
    worse_at_threshold_ = 0;
}

void Acceptance::take_new_best(double cost, double remaining) {
    std::shift_right(bests_.begin(), bests_.end(), 1);
    bests_.front() = cost;
    lower_threshold();
    stuck_ = false;

    // The limit moves a fifth of the way to the iterations that this best took, capped at twice
    // itself.
    const std::int64_t wait = std::exchange(since_best_, 0);
    const auto iteration_limit = static_cast<double>(iteration_limit_);
    const std::int64_t halvings = wait / iteration_limit_ - 1;
    const double target =
        wait <= iteration_limit_
            ? static_cast<double>(wait)
            : iteration_limit * (1 + remaining * (1 - std::exp2(-static_cast<double>(halvings))));
    iteration_limit_ =
        std::max(least_iteration_limit,
                 static_cast<std::int64_t>(std::ceil((4 * iteration_limit + target) / 5)));
}

}  // namespace adaphh
