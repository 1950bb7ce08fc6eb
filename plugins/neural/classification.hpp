// How well a classifier's scores match the true labels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "journeyman/base.hpp"

namespace neural {

struct RocPoint {
    double false_positive_rate = 0;
    double true_positive_rate = 0;
};

// One class against all the others.
struct ClassEvaluation {
    std::size_t samples = 0;
    double accuracy = 0;
    // Absent, and the curve empty, where the class never occurs or no other does.
    std::optional<double> auc;
    std::vector<RocPoint> roc;  // From (0, 0) to (1, 1), thinned to about 50 points.
};

struct Evaluation {
    std::size_t samples = 0;
    double accuracy = 0;
    double mean_class_accuracy = 0;
    // The same two measures for the majority-class baseline.
    double majority_accuracy = 0;
    double majority_mean_class_accuracy = 0;
    std::vector<std::vector<std::size_t>> confusion;  // [true class][predicted class]
    std::vector<ClassEvaluation> classes;
};

// `scores` has one row per label, of which there is at least one, and one column per class. The
// first of a row's highest scores is its prediction.
Evaluation evaluate(jm::Span<const float> scores, jm::Span<const std::uint32_t> labels);

}  // namespace neural
