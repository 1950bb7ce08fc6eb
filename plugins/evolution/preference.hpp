#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "evolution/individual.hpp"
#include "evolution/weights.hpp"
#include "journeyman/plugin.hpp"

namespace evolution {

// Declares the parameter "scalarisation".
jm_parameter scalarisation_parameter(const char* default_value);

// A preference that owns its numbers.
struct Preference {
    // Lives as long as this.
    jm_preference view() const;
    // Lower is better: violation first, then the scalarised objectives.
    std::pair<double, double> rate(const Individual& individual) const;

    std::size_t objectives = 0;
    Scalarisation scalarisation = Scalarisation::weighted_sum;
    Vector weights{};
    Vector ideal{};
};

// Normalisation: each objective is scaled to the range of the first. Costs thus keep the units of a
// domain's cost scale and penalty weight.
class Scales {
public:
    explicit Scales(std::size_t objectives);

    // Takes the ranges from these individuals, and lowers the ideal point to them.
    void fit(std::span<const Individual> individuals);
    void lower_ideal(const Vector& objectives);
    // Counts the objectives in their own units.
    void equalise() { factors_.fill(1); }

    // `margin` moves the ideal point down by that share of the ranges.
    Preference prefer(const Vector& weights, Scalarisation scalarisation, double margin = 0) const;

private:
    std::size_t objectives_;
    Vector ideal_{};
    Vector ranges_{};
    Vector factors_{};
};

}  // namespace evolution
