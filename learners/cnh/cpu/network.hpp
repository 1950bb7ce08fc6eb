// The decoder's query is a sum, so its attention scores are sums of rows that are computed once for
// each node. With the last projection moved over to the keys, a step projects nothing.
#pragma once

#include <memory>
#include <span>

#include "cnh/cpu/encoder.hpp"
#include "cnh/cpu/look_ahead.hpp"

namespace cnh::cpu {

// The nodes that may come next. The logit of each is 10 tanh(score).
struct Choices {
    Nodes candidates;
    std::span<float> scores;
};

// The encoder and the decoder, with one thread's buffers.
class Network {
public:
    explicit Network(std::shared_ptr<const Layers> layers) : layers_(std::move(layers)) {}

    void encode(const Task& task, const Vector& preference);
    // The result lives until the next call.
    Choices score(const PartialSolution& partial);

private:
    void add_size(const Task& task);
    void tabulate_pointer_bias(const float* embedded);

    std::shared_ptr<const Layers> layers_;
    Encoder encoder_;
    LookAhead look_ahead_;
    std::size_t nodes_ = 0;
    Floats sized_, keys_, values_, pointer_keys_, queries_, shortcuts_;
    Packed plain_keys_;
    Floats by_current_;
    Floats contexts_;  // Each first node's part of a query, or one row for the free capacity.
    Floats by_context_;
    std::size_t tabulated_context_ = 0;
    Floats pointer_bias_;  // Padded rows: what the current node alone adds to each score.
    std::vector<std::uint16_t> candidates_;
    Floats scratch_, scores_;
};

}  // namespace cnh::cpu
