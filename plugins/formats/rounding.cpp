#include "formats/rounding.hpp"

#include <fmt/format.h>

#include <array>
#include <numeric>
#include <vector>

namespace formats {
namespace {

using geometry::Formula;
using geometry::Metric;
using geometry::Rounding;

constexpr const char* rounding_names = "none|nearest|up|down|dimacs";

}  // namespace

jm_parameter rounding_parameter() {
    return jm::parameter::choice("rounding", "", rounding_names,
                                 "How each distance is rounded, in place of the file's rule. "
                                 "dimacs truncates to one decimal.");
}

std::optional<Rounding> chosen_rounding(const jm::Settings& settings) {
    return settings.has("rounding") ? std::optional(settings.choice<Rounding>("rounding"))
                                    : std::nullopt;
}

std::string name_of(Rounding rounding) {
    return jm::split(rounding_names).at(static_cast<std::size_t>(rounding));
}

bool rounding_applies(const Metric& metric) {
    return metric.formula() != Formula::matrix && metric.formula() != Formula::att &&
           metric.formula() != Formula::geo;
}

Metric with_rounding(const Metric& metric, Rounding rounding) {
    if (metric.formula() != Formula::matrix) {
        return {metric.formula(), metric.points(), rounding, metric.scale()};
    }
    std::vector<int> nodes(metric.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    return Metric::among(
        nodes, [&](int from, int to) { return geometry::rounded(metric(from, to), rounding); });
}

std::string describe_rounding(const Metric& metric) {
    constexpr std::array rules{"not rounded", "rounded to whole numbers", "rounded up",
                               "rounded down", "truncated to one decimal"};
    if (!rounding_applies(metric)) {
        return metric.formula() == Formula::matrix
                   ? ""
                   : "Input: distances rounded to whole numbers by TSPLIB's formula\n";
    }
    return fmt::format("Input: distances {} (rounding={})\n",
                       rules.at(static_cast<std::size_t>(metric.rounding())),
                       name_of(metric.rounding()));
}

}  // namespace formats
