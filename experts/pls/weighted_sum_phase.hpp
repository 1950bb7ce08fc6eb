#pragma once

#include "front.hpp"
#include "operators.hpp"

namespace pls {

// The weighted-sum phase. It sweeps over the directions, few at first and then all. A visit to one
// anneals the archive's best solution under that weighted sum.
class WeightedSumPhase {
public:
    WeightedSumPhase(jm::Search& search, const HeuristicGroups& groups, Front& front,
                     jm::Random& random);

    // Constructs and improves a solution for each objective by itself.
    void find_corners();
    // Goes on from where it stopped, until the search's clock reads `deadline`.
    void work(double deadline);
    // Whether a sweep over all directions has advanced hardly any.
    bool stalled() const { return stalled_; }

private:
    void begin_sweep();
    void begin_visit();
    void descend();
    void burst();
    double step(const Operator& chosen, double temperature);

    jm::Search& search_;
    const HeuristicGroups& groups_;
    Front& front_;
    jm::Random& random_;
    jm::Team team_;
    double cost_scale_;
    strategy::AdaptiveOperatorSelection<Operator> operators_{credit_rule};

    int sweeps_ = 0;
    double sweep_length_ = 0;
    std::size_t sweep_directions_ = 0;
    std::size_t next_direction_ = 0;
    bool stalled_ = false;

    Preference preference_;
    double visit_length_ = 0;
    double visit_spent_ = 0;
    double initial_temperature_ = 0;
    double cost_ = 0;
    double best_cost_ = 0;
};

}  // namespace pls
