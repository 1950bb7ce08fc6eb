// What a recorded search hands to whoever keeps it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "journeyman/abi/learner.h"

namespace journeyman {

// Missing numbers are NaN.
struct Step {
    std::uint64_t number = 0;  // Counts the thread's calls from 1.
    std::uint64_t window = 0;
    std::uint64_t chain = 0;
    std::uint64_t decision = 0;
    std::uint32_t child = 0;  // Counts the thread's child searches from 1; 0 outside them.
    std::uint16_t heuristic = 0;
    std::uint16_t stage = 0;
    std::uint8_t verdict = JM_UNJUDGED;
    bool survey = false;
    bool new_best = false;
    double intensity = 0;
    double depth = 0;
    double cost_before = 0;
    double cost_after = 0;
    double duration = 0;
    double progress = 0;
    double distance = 0;
    double position_distance = 0;
};

struct Event {
    std::uint64_t after_step = 0;
    std::string name;
    double value = 0;
    bool jump = false;
};

struct StepRange {
    std::uint64_t first = 0;
    std::uint64_t last = 0;
};

struct StepBatch {
    std::uint32_t thread = 0;
    std::vector<Step> steps;
    std::vector<Event> events;
    std::vector<StepRange> withdrawn;  // Of earlier batches: to be deleted, with their events.
};

class StepSink {
public:
    virtual ~StepSink() = default;
    // Called from every search thread.
    virtual void accept(StepBatch batch) = 0;
};

}  // namespace journeyman
