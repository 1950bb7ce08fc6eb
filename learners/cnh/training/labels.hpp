// The imitation targets: one solution, as the sequences from several first nodes.
#pragma once

#include <vector>

#include "cnh/task.hpp"
#include "journeyman/random.hpp"

namespace cnh {

// A tour runs from a random node in a random direction. Routes have a canonical order, so that the
// next node is unambiguous: anticlockwise around the depot from a random route on, each run
// anticlockwise.
std::vector<Sequence> target_sequences(const Task& task, const Sequence& solution,
                                       std::size_t count, jm::Random& random);

}  // namespace cnh
