#pragma once

#include "commands/command_line.hpp"
#include "workers/worker_pool.hpp"

namespace journeyman {

// The command `experiment`, with its runs on these workers, or on this machine if there are none.
int run_experiment(const Words& words, WorkerPool* cluster);

}  // namespace journeyman
