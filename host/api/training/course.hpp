#pragma once

#include "training/training.hpp"

namespace journeyman {

// A training whose files are read and whose settings are checked.
struct Course {
    TrainingRequest request;
    Curriculum curriculum;
};

// Throws BadInput for whatever is wrong with the order. The model may not overwrite `database`.
Course prepare_course(const Registry& registry, const TrainingOrder& order,
                      const std::string& database);

}  // namespace journeyman
