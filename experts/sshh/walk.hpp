#pragma once

#include "strategy/repertoire.hpp"

namespace sshh {

struct Options {
    strategy::Repertoire repertoire;
    double threshold;
    double decrement;
    double stall;  // In nominal seconds.
};

void walk(jm::Search& search, const Options& options);

}  // namespace sshh
