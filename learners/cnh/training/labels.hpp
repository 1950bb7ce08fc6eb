// One good solution, as the sequences that a rollout from various first nodes should give.
#pragma once

#include <vector>

#include "cnh/task.hpp"
#include "journeyman/random.hpp"

namespace cnh {

// A tour runs from a random node in a random direction. Routes have one order, so that the next is
// not a guess: anticlockwise around the depot from a random route on, each run anticlockwise.
std::vector<Sequence> target_sequences(const Task& task, const Sequence& solution,
                                       std::size_t count, jm::Random& random);

}  // namespace cnh
