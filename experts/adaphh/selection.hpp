// Roulette-wheel selection among the active heuristics, with weight ((1 + new bests) / time)^(1 +
// 3r^3), where r is the share of the budget left.
#pragma once

#include <span>
#include <vector>

#include "adaphh/heuristic_set.hpp"
#include "strategy/roulette.hpp"

namespace adaphh {

class Selection {
public:
    // Both must outlive it.
    Selection(const Records& records, const HeuristicSet& set);

    int draw(jm::Random& random) const { return strategy::roulette(weights_, random); }
    std::span<const double> weights() const { return weights_; }

    // After a call. std::pow is slow, so the other weights are updated every 0.1% of the budget.
    void update(int heuristic, BudgetState now);
    // After a review.
    void update_all(BudgetState now);

private:
    void weigh(int heuristic);

    const Records& records_;
    const HeuristicSet& set_;
    std::vector<double> weights_;
    BudgetState weighed_at_{};
    double stale_at_ = 0;
};

}  // namespace adaphh
