#pragma once

#include "tours/classic/classic_tour.hpp"

namespace tour::classic {

// Heuristics 6 to 8. They sweep over the cities by number, and reverse the way from each to one of
// its eight nearest.
class Descent {
public:
    enum class Rule { each_gain, best_gain, pair_of_reversals };

    struct Outcome {
        double gain = 0;
        bool dont_look = false;  // Another sweep would gain nothing.
    };

    explicit Descent(Scratch& scratch) : scratch_(scratch), circuit_(scratch) {}

    Outcome run(Order& order, Rule rule, int sweeps);

private:
    // The reversal from `first` to `last`, on the tour as it stands.
    struct Trial {
        int before;
        int first;
        int last;
        int after;
        double gain;
        double new_leg;  // From `first` to `after`.
    };

    Trial weigh(int first, int last) const;
    double reverse_once(int city, Rule rule);
    double reverse_twice(int city);
    double follow_up(const Trial& trial, int side, int start, int barred);
    double try_ends(const Trial& trial, int side, int start, int barred);

    Scratch& scratch_;
    ClassicTour circuit_;
};

}  // namespace tour::classic
