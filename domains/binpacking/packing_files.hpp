// Packings as people see them, with items numbered from 1 in the instance file's order.
#pragma once

#include <string>

#include "binpacking/problem.hpp"
#include "hyflex/permutation_check.hpp"

namespace binpacking {

std::string write_bins(const Problem& problem, const Bins& bins);
std::string bins_as_json(const Problem& problem, const Bins& bins);
// Each bin is an upright line, with a point on top of each item.
void draw_bins(const Problem& problem, const Bins& bins, jm::Canvas canvas);

// The bins that are not empty. Overfull ones are also reported to the check.
Bins read_bins(const Problem& problem, jm::File file, hyflex::PermutationCheck& check);

}  // namespace binpacking
