#pragma once

#include <memory>
#include <span>

#include "cnh/cpu/layers.hpp"
#include "cnh/cpu/partial_solution.hpp"

namespace cnh::cpu {

// The encoder and a decoder, with one thread's buffers.
class Network {
public:
    virtual ~Network() = default;

    virtual void encode(const Task& task, const Vector& preference) = 0;
    // `scores` has a row of padded(nodes) for each partial solution. A node that is open to the
    // partial solution gets its score, and has the logit 10 tanh(score). The other entries mean
    // nothing.
    virtual void score(std::span<const PartialSolution* const> partials, float* scores) = 0;
};

std::unique_ptr<Network> make_network(std::shared_ptr<const Layers> layers);

}  // namespace cnh::cpu
