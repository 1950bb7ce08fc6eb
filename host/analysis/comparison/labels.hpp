// Names for the solvers and problems of runs that no plan has named. Each is as short as tells it
// from the others.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "comparison/stored_runs.hpp"

namespace journeyman {

// Such as "simple acceptance=annealing". A trait is named only if two runs of that solver on one
// problem differ in it, so a budget that follows the instance splits no solver.
std::map<const RunSetup*, std::string> solver_labels(const std::vector<const StoredRun*>& runs);

// By the problem's hash, such as "A-n32 capacity=80".
std::map<std::string, std::string> problem_labels(const std::vector<const StoredRun*>& runs);

}  // namespace journeyman
