#pragma once

#include <vector>

#include "cnh/training/source.hpp"

namespace cnh {

// The share of the box between the origin and `reference` that the points dominate. For a few
// points only.
double dominated_share(std::vector<Vector> points, const Vector& reference, std::size_t objectives);

// The hypervolume of the mean front at a few preferences, as the paper takes it.
double validate(const std::vector<ScoredTask>& scored_tasks, const ModelConfig& config,
                const Backend& backend);

}  // namespace cnh
