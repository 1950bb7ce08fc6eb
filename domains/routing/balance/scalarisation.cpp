#include "routing/balance/scalarisation.hpp"

#include <algorithm>

#include "journeyman/preference.hpp"

namespace routing {
namespace {

constexpr std::array equal_weights{0.5, 0.5};
// Length always counts a little, since it is all that guides the routes below the ceiling.
constexpr double max_excess_weight = 1000;

}  // namespace

double longest_single_trip(const Instance& instance) {
    double longest = 0;
    for (int customer = 1; customer <= instance.customers(); ++customer) {
        double least = instance.problem().optional(customer) ? 0 : unlimited;
        for (const VehicleType& type : instance.types()) {
            least = std::min(least, instance.value(type, std::span(&customer, 1)).workload);
        }
        longest = std::max(longest, least < instance.problem().no_road ? least : 0);
    }
    return longest;
}

Longest::Longest(const Solution& solution) {
    for (int slot = 0; slot < solution.size(); ++slot) {
        int own_slot = slot;
        double own_length = solution[slot].workload();
        for (std::size_t rank = 0; rank < slots.size(); ++rank) {
            if (slots[rank] == nowhere || own_length > lengths[rank]) {
                std::swap(slots[rank], own_slot);
                std::swap(lengths[rank], own_length);
            }
        }
    }
}

double Longest::without(int slot, int other) const {
    for (std::size_t rank = 0; rank < slots.size(); ++rank) {
        if (slots[rank] != slot && slots[rank] != other) {
            return lengths[rank];
        }
    }
    return 0;
}

Scalarisation::Scalarisation(const Instance& instance, const jm_preference* preference,
                             double violation_price)
    : preference_(preference != nullptr ? *preference : jm::weighted_sum(equal_weights.data())),
      length_weight_(
          std::max({preference_.weights[0], preference_.weights[1] / max_excess_weight, 1e-100})),
      feasibility_first_(violation_price == jm::infinity),
      penalty_weight_(feasibility_first_ ? instance.prohibitive_penalty() : violation_price) {
    if (preference_.ideal != nullptr) {
        std::copy_n(preference_.ideal, ideal_.size(), ideal_.begin());
    }
}

double Scalarisation::scalar(const Totals& totals) const {
    return jm::scalarise(preference_, objectives_of(totals));
}

double Scalarisation::cost(const Totals& totals) const {
    return scalar(totals) + totals.violation * penalty_weight_;
}

bool Scalarisation::admits(const Totals& before, const Totals& after, double cutoff) const {
    return cost(after) <= cutoff && !(feasibility_first_ && after.violation > before.violation);
}

// Under Tchebycheff, the longest route is free until its term overtakes that of the length.
double Scalarisation::free_length(const Totals& totals) const {
    if (preference_.weights[1] == 0) {
        return jm::infinity;
    }
    return preference_.scalarisation == JM_WEIGHTED_SUM
               ? 0
               : ideal_[1] +
                     preference_.weights[0] * (totals.cost - ideal_[0]) / preference_.weights[1];
}

CostEvaluator Scalarisation::evaluator(const Totals& totals, double ceiling, double cutoff) const {
    CostEvaluator evaluator;
    evaluator.penalty_weight = penalty_weight_ / length_weight_;
    evaluator.max_added_violation = feasibility_first_ ? 0 : jm::infinity;
    evaluator.allowance = (cutoff - cost(totals)) / length_weight_;
    evaluator.excess_weight = preference_.weights[1] / length_weight_;
    evaluator.ceiling = std::max(ceiling, free_length(totals));
    // While the longest route's term is the greater, length is free up to it.
    if (preference_.scalarisation == JM_TCHEBYCHEFF && evaluator.ceiling < totals.longest) {
        evaluator.allowance += evaluator.excess_weight * (totals.longest - free_length(totals));
    }
    return evaluator;
}

}  // namespace routing
