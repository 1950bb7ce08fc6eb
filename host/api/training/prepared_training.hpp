#pragma once

#include "training/training.hpp"

namespace journeyman {

// A training whose files are read and whose settings are checked.
struct PreparedTraining {
    TrainingRequest request;
    InstanceSet instance_set;
};

// Throws BadInput for whatever is wrong with the options. The model may not overwrite `database`.
PreparedTraining prepare_training(const Registry& registry, const TrainingOptions& options,
                                  const std::string& database);

}  // namespace journeyman
