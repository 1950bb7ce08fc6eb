#pragma once

#include "cnh/cpu/layers.hpp"
#include "cnh/cpu/partial_solution.hpp"

namespace cnh::cpu {

// The look-ahead term of the pointer's scores, for ModelConfig::foresight.
class LookAhead {
public:
    void prepare(const Task& task, const Linear& look_ahead, const float* embedded);
    // `scores` has one for each candidate, and room for padding.
    void add(const PartialSolution& partial, Nodes candidates, float* scores);

private:
    std::size_t stride_ = 0;
    Floats by_node_;  // A panel for each node: its weights as the current one, then as a candidate.
    Floats points_, detours_, demands_;
    Floats gathered_;  // The candidates' detours, demands and weights, a row of each.
};

}  // namespace cnh::cpu
