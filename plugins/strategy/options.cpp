#include "strategy/options.hpp"

namespace strategy {

jm_parameter crossover_parameter(bool default_value) {
    return jm::parameter::boolean("crossover", default_value,
                                  "Whether to use crossovers, with recent best solutions as mates");
}

jm::Parameters with_adaptation_parameters(jm::Parameters parameters) {
    parameters.insert(
        parameters.end(),
        {jm::parameter::boolean("adapt_parameters", true,
                                "Whether to adapt each heuristic's intensity and depth"),
         jm::parameter::real("intensity", "0.4", 0, 1,
                             "Intensity of mutation, with adapt_parameters=false"),
         jm::parameter::real("depth", "0.8", 0, 1,
                             "Depth of local search, with adapt_parameters=false")});
    return parameters;
}

std::optional<Strength> fixed_strength(const jm::Settings& settings) {
    if (!settings.boolean("adapt_parameters")) {
        return Strength{settings.real("intensity"), settings.real("depth")};
    }
    if (settings.given("intensity") || settings.given("depth")) {
        throw jm::BadInput("intensity and depth can be set only with adapt_parameters=false");
    }
    return std::nullopt;
}

}  // namespace strategy
