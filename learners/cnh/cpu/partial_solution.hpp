#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cnh/task.hpp"
#include "cnh/vehicle.hpp"

namespace cnh::cpu {

// Rows of numbers, one for each node, are padded to whole vectors.
constexpr std::size_t padded(std::size_t nodes) { return (nodes + 15) / 16 * 16; }

// A solution under construction, with the feasibility mask for its next node.
class PartialSolution {
public:
    // The task must outlive the partial solution. A vehicle goes from the depot to `start` first.
    void begin(const Task& task, std::size_t start);
    void go(std::size_t node);

    bool done() const { return left_ == 0; }
    std::size_t first() const { return sequence_.front(); }
    std::size_t current() const { return sequence_.back(); }
    const Vehicle& vehicle() const { return vehicle_; }
    float free_capacity() const { return static_cast<float>(vehicle_.free_capacity); }
    // The nodes that may come next, in rising order.
    std::span<const std::int32_t> open() const { return open_; }
    // +0 or `closed` for each node, and `closed` in the padding.
    const float* mask() const { return mask_.data(); }
    const Sequence& sequence() const { return sequence_; }

private:
    const Task* task_ = nullptr;
    Sequence sequence_;
    std::vector<std::int32_t> open_;
    std::vector<float> mask_;
    std::vector<double> wanted_;  // Each node's demand, or infinity where it is masked.
    std::size_t left_ = 0;
    Vehicle vehicle_;
};

}  // namespace cnh::cpu
