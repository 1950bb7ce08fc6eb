#pragma once

#include "cnh/cpu/distance_bias.hpp"
#include "cnh/cpu/layers.hpp"
#include "cnh/task.hpp"

namespace cnh::cpu {

class Encoder {
public:
    // Returns a row for each node, which lives until the next call.
    const float* run(const Layers& layers, const Task& task, const Vector& preference);
    const DistanceBias& distance_bias() const { return distance_bias_; }

private:
    void project(const Projections& projections, std::size_t first, std::size_t count,
                 std::size_t seen);
    void attend_locally(const Projections& projections, std::size_t nodes, std::size_t neighbours);
    // Lets `count` tokens from `first` on attend to the first `seen` tokens. The distance bias
    // applies only in full self-attention.
    void attend(const Projections& projections, std::size_t first, std::size_t count,
                std::size_t seen, float* mixed);

    Floats tokens_, queries_, keys_, values_, mixed_, update_, hidden_, weights_, padding_;
    std::vector<std::uint16_t> attended_;
    DistanceBias distance_bias_;
    Packed head_keys_, head_values_;
};

// Adds one row to each of several.
void add_row(const float* row, float* rows, std::size_t count);

}  // namespace cnh::cpu
