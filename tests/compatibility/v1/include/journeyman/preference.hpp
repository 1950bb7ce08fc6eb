#pragma once

#include <algorithm>
#include <cstddef>

#include "journeyman/base.hpp"

namespace jm {

// The arrays must outlive the preference.
inline jm_preference weighted_sum(const double* weights) {
    return {sizeof(jm_preference), JM_WEIGHTED_SUM, weights, nullptr};
}
inline jm_preference tchebycheff(const double* weights, const double* ideal = nullptr) {
    return {sizeof(jm_preference), JM_TCHEBYCHEFF, weights, ideal};
}

inline double scalarise(const jm_preference& preference, Span<const double> objectives) {
    if (preference.scalarisation == JM_WEIGHTED_SUM) {
        double sum = 0;
        for (std::size_t k = 0; k < objectives.size(); ++k) {
            sum += preference.weights[k] * objectives[k];
        }
        return sum;
    }
    double largest = -infinity;
    for (std::size_t k = 0; k < objectives.size(); ++k) {
        const double ideal = preference.ideal != nullptr ? preference.ideal[k] : 0;
        largest = std::max(largest, preference.weights[k] * (objectives[k] - ideal));
    }
    return largest;
}

}  // namespace jm
