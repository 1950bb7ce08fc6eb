// Parameters that several experts declare alike.
#pragma once

#include <optional>

#include "journeyman/plugin.hpp"

namespace strategy {

struct Strength {
    double intensity;
    double depth;
};

jm_parameter crossover_parameter(bool default_value);

// Adds `adapt_parameters`, `intensity` and `depth`.
jm::Parameters with_adaptation_parameters(jm::Parameters parameters);
// Empty when the expert is to adapt intensity and depth itself.
std::optional<Strength> fixed_strength(const jm::Settings& settings);

}  // namespace strategy
