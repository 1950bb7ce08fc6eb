// Chooses the recorded runs to learn from, and reads their samples.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "apprentice/paper/model.hpp"
#include "apprentice/paper/training/samples.hpp"
#include "journeyman/learner.hpp"

namespace apprentice::paper {

struct TrainingData {
    neural::ModelCard card;  // All but the recipe and the evaluation.
    std::vector<std::uint32_t> choices;
    std::optional<Model> earlier;  // The model to start from.

    std::size_t runs = 0;
    std::uint64_t steps = 0;
    std::uint64_t available_samples = 0;
    std::vector<Sample> samples;  // In random order.
};

// Throws jm::BadInput unless each teacher has recorded runs, all use the same heuristics, and they
// give enough samples.
TrainingData read_training_data(const jm::Training& training);

}  // namespace apprentice::paper
