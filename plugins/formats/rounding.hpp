// The `rounding` parameter.
#pragma once

#include <optional>
#include <string>

#include "geometry/metric.hpp"
#include "journeyman/plugin.hpp"

namespace formats {

jm_parameter rounding_parameter();
// The user's choice, if there is one.
std::optional<geometry::Rounding> chosen_rounding(const jm::Settings& settings);
std::string name_of(geometry::Rounding rounding);

// Whether the metric computes its distances, by a formula that leaves the rounding open.
bool rounding_applies(const geometry::Metric& metric);
geometry::Metric with_rounding(const geometry::Metric& metric, geometry::Rounding rounding);

// The line of a summary that states the rule. Empty for a matrix.
std::string describe_rounding(const geometry::Metric& metric);

}  // namespace formats
