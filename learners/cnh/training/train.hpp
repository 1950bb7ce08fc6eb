#pragma once

#include "cnh/training/source.hpp"

namespace cnh {

// The settings are those of recipe_parameters(). `on_cpu` draws rollouts and validates where there
// is no GPU.
void train(Method method, const jm::Training& training, const Source& source,
           const MakeBackend& on_cpu);

// Saves so many batches of labels in place of a model.
void export_labels(const jm::Training& training, const Source& source, std::uint64_t batches);

}  // namespace cnh
