#include "tours/classic/descent.hpp"

namespace tour::classic {

Descent::Outcome Descent::run(Order& order, Rule rule, int sweeps) {
    circuit_.load(order);
    Outcome outcome;
    for (; sweeps > 0 && !outcome.dont_look && !scratch_.work_counter.expired(); --sweeps) {
        double gain = 0;
        int city = 0;
        for (; city < scratch_.size && !scratch_.work_counter.expired(); ++city) {
            gain +=
                rule == Rule::pair_of_reversals ? reverse_twice(city) : reverse_once(city, rule);
        }
        scratch_.work_counter.add(city);
        outcome.gain += gain;
        outcome.dont_look = gain == 0 && city == scratch_.size;
    }
    circuit_.store(order);
    return outcome;
}

inline Descent::Trial Descent::weigh(int first, int last) const {
    const int before = circuit_.previous(first);
    const int after = circuit_.next(last);
    const double new_leg = scratch_.distance(first, after);
    const double gain = (circuit_.leg(first, before) + circuit_.leg(last, after)) -
                        (scratch_.distance(before, last) + new_leg);
    return {before, first, last, after, last == before ? 0 : gain, new_leg};
}

double Descent::reverse_once(int city, Rule rule) {
    if (circuit_.prospect(city, circuit_.previous(city)) == 0) {
        return 0;
    }
    double gain = 0;
    int best = city;
    for (const NeighbourLists::Near& near : scratch_.neighbour_lists.candidates(city)) {
        const Trial trial = weigh(city, near.city);
        if (rule == Rule::each_gain && trial.gain > 0) {
            circuit_.reverse(city, near.city);
            gain += trial.gain;
        } else if (rule == Rule::best_gain && trial.gain > gain) {
            best = near.city;
            gain = trial.gain;
        }
    }
    if (best != city) {
        circuit_.reverse(city, best);
    }
    scratch_.work_counter.add(32);
    return gain;
}

// After the trial the tour would run: farther, before, last, inner, ..., first, after.
double Descent::reverse_twice(int city) {
    const int before = circuit_.previous(city);
    const int farther = circuit_.previous(before);
    scratch_.work_counter.add(64);
    for (const NeighbourLists::Near& near : scratch_.neighbour_lists.candidates(city)) {
        if (near.city == before || near.city == farther) {
            continue;
        }
        const Trial trial = weigh(city, near.city);
        const int inner = circuit_.previous(near.city);
        double gain = follow_up(trial, trial.last, inner, before);
        gain = gain > 0 ? gain : follow_up(trial, farther, before, inner);
        if (gain > 0) {
            return gain;
        }
    }
    return 0;
}

// Makes the trial and the first reversal from `start` with which it gains, if there is one. `side`
// would precede `start` after the trial, which is only imagined until then.
inline double Descent::follow_up(const Trial& trial, int side, int start, int barred) {
    // The prospect covers every end but `first`, whose successor the trial would make new.
    const bool hopeless =
        trial.gain + circuit_.prospect(start, side) <= 0 &&
        (start == trial.first ||
         trial.gain + circuit_.leg(start, side) + trial.new_leg <=
             scratch_.distance(side, trial.first) + scratch_.distance(start, trial.after));
    return hopeless ? 0 : try_ends(trial, side, start, barred);
}

double Descent::try_ends(const Trial& trial, int side, int start, int barred) {
    const auto gain_with = [&](int end, int after) {
        const double cut = end == trial.first ? trial.new_leg : circuit_.leg(end, after);
        return trial.gain + (circuit_.leg(start, side) + cut) -
               (scratch_.distance(side, end) + scratch_.distance(start, after));
    };
    scratch_.work_counter.add(40);
    for (const NeighbourLists::Near& near : scratch_.neighbour_lists.candidates(start)) {
        const int end = near.city;
        if (end == trial.last || end == barred) {
            continue;
        }
        const int after = end == trial.first                               ? trial.after
                          : circuit_.between(trial.first, end, trial.last) ? circuit_.previous(end)
                                                                           : circuit_.next(end);
        if (const double gain = end == side ? trial.gain : gain_with(end, after); gain > 0) {
            circuit_.reverse(trial.first, trial.last);
            circuit_.reverse(start, end);
            return gain;
        }
    }
    return 0;
}

}  // namespace tour::classic
