#pragma once

#include "cnh/cpu/kernels.hpp"
#include "cnh/task.hpp"

namespace cnh::cpu {

// The attention bias between each pair of tokens, as ModelConfig::locality defines it.
class DistanceBias {
public:
    // Without locality every entry is 0.
    void measure(const ModelConfig& config, const Task& task, const Vector& preference);

    // The nodes, the preference, then `closed` up to a whole vector.
    const float* operator[](std::size_t token) const { return &table_[token * stride_]; }

private:
    std::size_t stride_ = 0;
    Floats table_, columns_;
};

}  // namespace cnh::cpu
