// Checks and times the back ends that use LibTorch, on a device of the user's.
#pragma once

#include <string>
#include <vector>

#include "cnh/rollout_engine.hpp"

namespace cnh::driver {

struct CheckResult {
    bool passes() const { return error <= tolerance; }

    std::string subject;
    double error = 0;
    double tolerance = 0;
};

// These compare a back end on the device with `torch` on the processor, on random instances of each
// size. The second also covers the trainer.
std::vector<CheckResult> check_kernel(const Model& model, Device device,
                                      const std::vector<std::size_t>& sizes);
std::vector<CheckResult> check_torch(const Model& model, Device device,
                                     const std::vector<std::size_t>& sizes);

// The median seconds for the rollouts of one front, from every customer of a random instance.
double time_front(const Backend& backend, const Problem& problem, std::size_t customers,
                  std::size_t preferences, std::size_t repeats);

}  // namespace cnh::driver
