// Each heuristic's performance statistics. They are kept across restarts.
#pragma once

#include <cstdint>
#include <vector>

#include "adaphh/budget_state.hpp"

namespace adaphh {

// One call, compared with its own input whether or not the result is accepted.
struct CallResult {
    double gain;
    bool new_best;  // Of the present run.
    double time;
};

enum class HeuristicClass { improver, mostly_improving, mostly_worsening, other };

struct CallStatistics {
    std::uint64_t calls = 0;
    std::uint64_t new_bests = 0;
    double time = 0;
    double gain = 0;
    double loss = 0;

    void add(const CallResult& result) {
        ++calls;
        new_bests += result.new_best ? 1 : 0;
        time += result.time;
        gain += std::max(result.gain, 0.0);
        loss += std::max(-result.gain, 0.0);
    }
};

struct Record {
    CallStatistics total;
    CallStatistics phase;
    double speed = 0;     // Calls per unit of the clock, since the nominal rate may drift.
    double slowness = 1;  // How many times faster the fastest heuristic is, rounded down.
    HeuristicClass kind = HeuristicClass::mostly_improving;
};

using Records = std::vector<Record>;

void observe(Records& records, int heuristic, const CallResult& result, BudgetState now);
// Refreshes the classes, and clears the phase's statistics.
void close_phase(Records& records);

}  // namespace adaphh
