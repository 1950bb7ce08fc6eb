#pragma once

#include "training/training.hpp"

namespace journeyman {

// A training in the user's terms. Empty names mean none.
struct TrainingOrder {
    std::string learner;
    std::string out;
    std::string from;
    std::string domain;
    std::vector<std::string> instances;
    std::vector<std::string> assignments;
    std::uint64_t seed = 1;
    double seconds = jm::infinity;
    bool resume = false;
};

// A training whose files are read and whose settings are checked.
struct Course {
    TrainingRequest request;
    Curriculum curriculum;
};

// Throws BadInput for whatever is wrong with the order. The model may not overwrite `database`.
Course prepare_course(const Registry& registry, const TrainingOrder& order,
                      const std::string& database);

}  // namespace journeyman
