// Roulette over the active heuristics by new bests per unit of time, sharply at first and less so
// as the budget runs out.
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

    // After a call. Powers are dear, so the other weights follow the clock only now and then.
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
