#pragma once

#include <vector>

#include "cnh/task.hpp"

namespace cnh {

// Sequences to make likelier by their weight, or less likely where that is negative. Imitation and
// REINFORCE differ only in how they come by these.
struct Sample {
    Task task;
    Vector preference{};
    std::vector<Sequence> sequences;
    std::vector<float> weights;
};

}  // namespace cnh
