// The paper design's only use of LibTorch, which is slow to compile.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "apprentice/paper/training/dataset.hpp"
#include "neural/perceptron.hpp"

namespace apprentice::paper {

// A perceptron that learns from its own copy of a dataset, on one thread.
class TorchPerceptron {
public:
    TorchPerceptron(const neural::Perceptron& start, const Dataset& data);
    ~TorchPerceptron();

    // Each of these works on `count` rows from `first`.
    void learn(std::size_t first, std::size_t count, double rate, double momentum);
    double squared_error(std::size_t first, std::size_t count) const;  // The mean per row.
    std::vector<float> outputs(std::size_t first, std::size_t count) const;

    neural::Perceptron network() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace apprentice::paper
