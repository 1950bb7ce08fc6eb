// Stands in for the host while the apprentice trains on the toy domain.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

#include "journeyman/abi/learner.h"
#include "toy.hpp"

namespace toy {

// The columns of jm_steps that the apprentice reads.
struct Steps {
    void add(Heuristic chosen, double gain, double moved, std::uint8_t judged = JM_ACCEPTED);
    jm_steps batch(std::size_t first, std::size_t most) const;

    std::uint64_t current_window = 0;
    std::vector<std::uint64_t> window;
    std::vector<std::uint32_t> heuristic;
    std::vector<std::uint8_t> verdict;
    std::vector<double> cost_before;
    std::vector<double> cost_after;
    std::vector<double> position_distance;
};

struct RecordedTraining {
    jm_run_info& add_run(const char* teacher, const char* instance, const Steps& steps);
    void train();

    // Given. Any setting but `teachers` is a number, and counts as the user's choice.
    std::vector<jm_run_info> runs;
    std::deque<jm_brief> briefs;
    std::vector<Steps> recorded;
    std::string teachers;
    std::map<std::string, double> settings{
        {"distance", 1}, {"samples", 100'000}, {"folds", 0}, {"epochs", 1}};
    std::uint64_t seed = 1;
    std::string from;
    std::string stop_at;  // The activity at which the user interrupts.

    // Received.
    bool stopped = false;
    std::string model;
    std::string json;
    std::string text;
    std::vector<std::string> warnings;
};

}  // namespace toy
