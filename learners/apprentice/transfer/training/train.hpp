#pragma once

#include "journeyman/learner.hpp"

namespace apprentice::transfer {

// Behavioural cloning, then policy search by SPSA. The saved model is replaced only by one that has
// beaten it on held-out instances.
void train(const jm::Training& training);

}  // namespace apprentice::transfer
