#pragma once

#include "cnh/cpu/kernels.hpp"
#include "cnh/task.hpp"

namespace cnh::cpu {

// The attention bias between each pair of tokens, as ModelConfig::locality defines it, and the
// nodes' order by the same distances.
class DistanceBias {
public:
    // Without locality every entry is 0.
    void measure(const ModelConfig& config, const Task& task, const Vector& preference);

    // The nodes, the preference, then `closed` up to a whole vector.
    const float* operator[](std::size_t token) const { return &table_[token * stride_]; }
    // All nodes: the depot and then the nearest first, or by number without local attention.
    Nodes order(std::size_t node) const { return {&order_[node * order_stride_], nodes_}; }

private:
    void sort_rows(std::size_t depots);

    std::size_t nodes_ = 0;
    std::size_t stride_ = 0;
    std::size_t order_stride_ = 0;
    Floats table_, columns_;
    std::vector<std::uint16_t> order_;
    std::vector<std::uint64_t> keys_;
};

}  // namespace cnh::cpu
