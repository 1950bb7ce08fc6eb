#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "cnh/training/source.hpp"

namespace cnh {

// The share of the box between the origin and `reference` that the points dominate. For a few
// points only.
double dominated_share(std::vector<Vector> points, const Vector& reference, std::size_t objectives);

// Means of each instance's own hypervolume, at a few preferences.
struct Validation {
    double hypervolume;  // On the source's instances, of about the training's size.
    // On uniform instances of ten times that size, where a network can fail. It takes seconds, so
    // it is given up when the training should stop.
    std::optional<double> large;
};

Validation validate(const Source& source, const Recipe& recipe, const ModelConfig& config,
                    const Backend& backend, const std::function<bool()>& should_stop);

}  // namespace cnh
