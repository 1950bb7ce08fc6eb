#include "adaphh/selection.hpp"

#include <cmath>

namespace adaphh {

Selection::Selection(const Records& records, const HeuristicSet& set)
    : records_(records), set_(set), weights_(records.size()) {
    update_all({});
}

void Selection::update(int heuristic, BudgetState now) {
    if (now.progress >= stale_at_) {
        update_all(now);
    } else {
        weigh(heuristic);
    }
}

void Selection::update_all(BudgetState now) {
    weighed_at_ = now;
    // Often at first, while a step budget's rate is still a rough estimate.
    stale_at_ = now.progress + std::min(now.progress / 8, 0.001);
    for (int heuristic = 0; heuristic < std::ssize(weights_); ++heuristic) {
        weigh(heuristic);
    }
}

void Selection::weigh(int heuristic) {
    const CallStatistics& total = records_[heuristic].total;
    const double left = weighed_at_.remaining();
    const double merit =
        (1 + static_cast<double>(total.new_bests)) / weighed_at_.seconds(total.time);
    weights_[heuristic] = set_.active(heuristic) ? std::pow(merit, 1 + 3 * left * left * left) : 0;
}

}  // namespace adaphh
