#pragma once

#include <string>

#include "apprentice/transfer/weights.hpp"
#include "neural/model_file.hpp"

namespace apprentice::transfer {

struct Model {
    neural::ModelCard card;
    Weights weights;
};

// Sets the card's learner and design.
std::string save_model(const Model& model);
// Throws jm::BadInput unless the file is a sound model of this design.
Model load_model(const jm::File& file);

// The model that is kept, and the weights that the policy search has reached.
struct Checkpoint {
    Model incumbent;
    Weights iterate;
};

std::string save_checkpoint(const Checkpoint& checkpoint);
Checkpoint load_checkpoint(const jm::File& file);

}  // namespace apprentice::transfer
