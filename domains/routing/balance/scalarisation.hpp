// The routing moves know one cost: the solution's, plus a penalty on each route's workload beyond a
// ceiling. This turns a preference between cost and longest route into such a cost.
#pragma once

#include <array>

#include "routing/search/cost_evaluator.hpp"

namespace routing {

inline std::array<double, 2> objectives_of(const Totals& totals) {
    return {totals.cost, totals.longest};
}

// The greatest workload that a required customer needs alone. Where detours never shorten, no
// longest route is shorter.
double longest_single_trip(const Instance& instance);

// A solution's three longest routes, longest first. Lengths are workloads, and missing routes have
// none.
struct Longest {
    explicit Longest(const Solution& solution);

    // The greatest length outside two slots.
    double without(int slot, int other) const;

    std::array<int, 3> slots{nowhere, nowhere, nowhere};
    std::array<double, 3> lengths{};
};

class Scalarisation {
public:
    // The preference must outlive this. Null means equal weights.
    Scalarisation(const Instance& instance, const jm_preference* preference,
                  double violation_price);

    double cost(const Totals& totals) const;
    // Whether a change keeps to the cutoff, and adds no violation where none may be added.
    bool admits(const Totals& before, const Totals& after, double cutoff) const;
    // Whether it would pay to shorten the longest route.
    bool minds_longest(const Totals& totals) const { return totals.longest > free_length(totals); }
    // Routes pay for their length beyond `ceiling`, or beyond the length that costs nothing.
    CostEvaluator evaluator(const Totals& totals, double ceiling, double cutoff) const;

private:
    double scalar(const Totals& totals) const;
    double free_length(const Totals& totals) const;

    jm_preference preference_;
    std::array<double, 2> ideal_{};
    double length_weight_;
    bool feasibility_first_;
    double penalty_weight_;
};

}  // namespace routing
