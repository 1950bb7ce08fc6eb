#pragma once

#include "scheduling/jobs.hpp"

namespace journeyman {

// A worker's side of a TrainJob.
Message train(const Registry& registry, const TrainJob& job);

}  // namespace journeyman
