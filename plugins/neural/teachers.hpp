// The recorded runs that a learner imitates.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "journeyman/learner.hpp"
#include "neural/model_file.hpp"

namespace neural {

jm_parameter teachers_parameter();

// The solvers that the user named.
std::vector<std::string> named_teachers(const jm::Training& training);
// The recorded runs of those solvers, or of all if none is named, by their numbers in the records.
std::vector<std::size_t> teachers_runs(const jm::Training& training);
// Throws jm::BadInput for a named teacher that has no recorded run.
void require_teachers(const jm::Training& training);

// The teachers' runs, by their numbers in the records. Throws jm::BadInput unless each teacher has
// recorded runs, and all have one objective and the same heuristics.
std::vector<std::size_t> choose_runs(const jm::Training& training);

std::string describe_run(const jm_run_info& run);
// Adds the run's teacher and instance.
void credit(const jm_run_info& run, ModelCard& card);
// Does so too, and sets the heuristics that the model is for.
void add_to_card(const jm_run_info& run, ModelCard& card);

// Whether a step was accepted and changed the solution. Where no distance was recorded, a change in
// cost stands for that.
bool is_move(const jm_steps& steps, std::size_t step);

std::uint64_t count_steps(const jm::Records& records, const std::vector<std::size_t>& runs);
// Shows progress, and throws jm::Halt when the training should stop.
void read_steps(const jm::Training& training, const std::vector<std::size_t>& runs,
                const std::function<void()>& begin_run,
                const std::function<void(const jm_steps&)>& visit);

}  // namespace neural
