#pragma once

#include "strategy/heuristic_pool.hpp"

namespace sshh {

struct Options {
    strategy::HeuristicPool pool;
    double threshold;
    double decrement;
    double stall;  // In nominal seconds.
};

void run_search(jm::Search& search, const Options& options);

}  // namespace sshh
