// The transfer design's only use of LibTorch, which is slow to compile.
#pragma once

#include <memory>

#include "apprentice/transfer/training/examples.hpp"

namespace apprentice::transfer {

// The mean cross-entropy, in nats, of the teachers' heuristic selection and move acceptance.
struct NegativeLogLikelihood {
    double picks = 0;
    double verdicts = 0;  // On rises in cost.

    double sum() const { return picks + verdicts; }
};

// A network that learns by Adam, on one thread.
class TorchNetwork {
public:
    explicit TorchNetwork(const Network& start);
    ~TorchNetwork();

    void learn(jm::Span<const Example> batch);
    NegativeLogLikelihood nll(jm::Span<const Example> examples) const;
    Network network() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace apprentice::transfer
