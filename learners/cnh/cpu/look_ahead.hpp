#pragma once

#include "cnh/cpu/layers.hpp"
#include "cnh/cpu/partial_solution.hpp"

namespace cnh::cpu {

// The look-ahead term of the pointer's scores, for ModelConfig::foresight.
class LookAhead {
public:
    void prepare(const Task& task, const Linear& look_ahead, const float* embedded);
    void add(std::span<const PartialSolution* const> partials, float* scores) const;

private:
    std::size_t stride_ = 0;
    Floats by_node_;  // A panel for each node: its weights as the current one, then as a candidate.
    Floats by_feature_;  // The latter, transposed.
    Floats points_, detours_, demands_;
};

}  // namespace cnh::cpu
