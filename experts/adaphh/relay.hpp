// Relay hybridisation: two heuristics in a row, accepted or rejected as one move. A learning
// automaton chooses the first, and each first keeps a list of the seconds that found new bests.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "adaphh/records.hpp"
#include "strategy/roulette.hpp"

namespace adaphh {

class Relay {
public:
    explicit Relay(int heuristics);

    // The probability that an iteration is a relay. It grows during a phase, and with the share of
    // new bests that relays have found.
    double probability(int iteration, int phase_length) const;

    // Either may be tabu.
    int draw_first(jm::Random& random) const {
        return strategy::roulette(first_probabilities_, random);
    }
    // Empty if the choice is left to the usual selection.
    std::optional<int> draw_second(int first_heuristic, const Records& records,
                                   jm::Random& random) const;

    // For every iteration that ends in a new best, relay or not.
    void count_new_best() { ++new_bests_; }
    void add_follower(int first_heuristic, int second);
    // For a new best to which the first heuristic contributed.
    void reward(int first_heuristic, double slowness_of_second);
    // Suspends relays after a phase in which they failed, for longer if they keep failing.
    void close_phase();

    std::span<const double> first_probabilities() const { return first_probabilities_; }

private:
    std::vector<double> first_probabilities_;
    std::vector<std::vector<int>> followers_;
    double new_bests_ = 0;
    double successes_ = 0;
    bool succeeded_in_phase_ = false;
    int suspended_phases_ = 0;  // Those that are left.
    int last_suspension_ = 0;   // Zero once a phase has succeeded.
};

}  // namespace adaphh
