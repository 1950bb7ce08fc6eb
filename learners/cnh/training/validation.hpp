#pragma once

#include <vector>

#include "cnh/training/source.hpp"

namespace cnh {

// The share of the box between the origin and `reference` that the points dominate. For a few
// points only.
double dominated_share(std::vector<Vector> points, const Vector& reference, std::size_t objectives);

// Means of each instance's own hypervolume, at a few preferences.
struct Validation {
    double hypervolume;  // On the source's instances, of about the training's size.
    double large;        // On uniform instances of ten times that size, where attention can fail.
};

Validation validate(const Source& source, const Recipe& recipe, const ModelConfig& config,
                    const Backend& backend);

}  // namespace cnh
