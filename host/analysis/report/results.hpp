// What the runs on one problem found, for the page to draw.
#pragma once

#include <vector>

#include "comparison/comparison.hpp"
#include "loader/registry.hpp"

namespace journeyman {

// A list of values for each objective; null without points.
Json front_columns(const Points& points);

// The `known` front, and that of the median run of each of these solvers, all thinned.
Json typical_fronts(Database& database, const Comparison& comparison,
                    const ComparedProblem& problem, const std::vector<std::size_t>& solvers);

// The best run's solution, or the knee of its front, as its domain draws it; or an `obstacle` that
// says why it cannot be drawn. Null if no run solved the problem.
Json best_solution(Database& database, const Registry& registry, const Comparison& comparison,
                   const ComparedProblem& problem);

}  // namespace journeyman
