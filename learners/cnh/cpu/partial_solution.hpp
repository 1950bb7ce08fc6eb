#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cnh/cpu/kernels.hpp"
#include "cnh/task.hpp"
#include "cnh/vehicle.hpp"

namespace cnh::cpu {

// A solution under construction, which knows the nodes that may come next.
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
    const Sequence& sequence() const { return sequence_; }

    // The first `most` open nodes of `order`, as ModelConfig::candidates defines them. `room` needs
    // space for all nodes.
    Nodes candidates(Nodes order, std::size_t most, std::uint16_t* room) const;

private:
    const Task* task_ = nullptr;
    Sequence sequence_;
    std::vector<double> wanted_;  // Each node's demand, or infinity where it is closed.
    std::size_t left_ = 0;
    Vehicle vehicle_;
};

}  // namespace cnh::cpu
