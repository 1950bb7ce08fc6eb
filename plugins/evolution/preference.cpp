#include "evolution/preference.hpp"

#include <algorithm>
#include <cmath>

#include "journeyman/preference.hpp"

namespace evolution {
namespace {

// An objective of weight zero still breaks ties, or the ends of a front would be dominated.
constexpr double least_weight = 1e-5;

}  // namespace

jm_parameter scalarisation_parameter(const char* default_value) {
    return jm::parameter::choice("scalarisation", default_value, scalarisation_choices,
                                 "How weights turn the objectives into one cost. Only Tchebycheff "
                                 "aims at the hollows of a front.");
}

jm_preference Preference::view() const {
    return scalarisation == Scalarisation::weighted_sum
               ? jm::weighted_sum(weights.data())
               : jm::tchebycheff(weights.data(), ideal.data());
}

std::pair<double, double> Preference::rate(const Individual& individual) const {
    return {individual.violation,
            jm::scalarise(view(), {individual.objectives.data(), objectives})};
}

Scales::Scales(std::size_t objectives) : objectives_(objectives) {
    ideal_.fill(jm::infinity);
    equalise();
}

void Scales::lower_ideal(const Vector& objectives) {
    std::ranges::transform(ideal_, objectives, ideal_.begin(), std::ranges::min);
}

void Scales::fit(std::span<const Individual> individuals) {
    for (const Individual& individual : individuals) {
        lower_ideal(individual.objectives);
    }
    for (std::size_t k = 0; k < objectives_; ++k) {
        ranges_[k] = 0;
        for (const Individual& individual : individuals) {
            ranges_[k] = std::max(ranges_[k], individual.objectives[k] - ideal_[k]);
        }
        // Without a range, the objective's magnitude is the best guess at one.
        const double magnitude = ideal_[k] != 0 ? std::abs(ideal_[k]) : 1;
        ranges_[k] = ranges_[k] > 1e-12 * magnitude ? ranges_[k] : magnitude;
        factors_[k] = ranges_[0] / ranges_[k];
    }
}

Preference Scales::prefer(const Vector& weights, Scalarisation scalarisation, double margin) const {
    Preference preference{objectives_, scalarisation, weights};
    // Until there are ranges, even the least weight could outweigh a small objective.
    for (std::size_t k = 0; k < objectives_ && ranges_[k] > 0; ++k) {
        preference.weights[k] = std::max(weights[k], least_weight) * factors_[k];
        preference.ideal[k] = ideal_[k] - margin * ranges_[k];
    }
    return preference;
}

}  // namespace evolution
