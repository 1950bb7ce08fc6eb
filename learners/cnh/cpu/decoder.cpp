#include "cnh/cpu/decoder.hpp"

#include <algorithm>

namespace cnh::cpu {

void SparseDecoder::prepare(const Encoding& encoding) {
    const std::size_t nodes = encoding.nodes;
    by_current_.resize(nodes * nodes * heads);
    by_context_.resize(encoding.contexts() * nodes * heads);
    tabulate(encoding.from_current.data(), nodes, encoding.keys.data(), nodes, by_current_.data());
    tabulate(encoding.from_context.data(), encoding.contexts(), encoding.keys.data(), nodes,
             by_context_.data());
    float* entry = by_current_.data();
    for (std::size_t from = 0; from < nodes; ++from) {
        for (const float distance_bias : std::span((*encoding.distance_bias)[from], nodes)) {
            for (const float slope : head_slopes) {
                *entry++ += slope * distance_bias;
            }
        }
    }
}

void SparseDecoder::score(const Encoding& encoding,
                          std::span<const PartialSolution* const> partials, float* scores) {
    const std::size_t row = encoding.nodes * heads;
    scratch_.resize(std::max(scratch_.size(), partials.size() * scratch_size(encoding.nodes)));
    float* scratch = scratch_.data();
    choices_.clear();
    for (const PartialSolution* partial : partials) {
        choices_.push_back({partial->open(), &by_current_[partial->current() * row],
                            &by_context_[encoding.context_of(*partial) * row],
                            partial->free_capacity(), encoding.bias_of(*partial), scratch, scores});
        scratch += scratch_size(partial->open().size());
        scores += padded(encoding.nodes);
    }
    point(choices_, encoding.nodes, encoding.values.data(), encoding.pointer_keys.data());
}

void DenseDecoder::prepare(const Encoding& encoding) {
    const std::size_t nodes = encoding.nodes;
    const std::size_t count = padded(nodes);
    const std::size_t stride = padded_halves(nodes);
    by_current_.resize(nodes * heads * stride);
    by_context_.resize(encoding.contexts() * heads * stride);
    scores_.resize(nodes * count);
    padding_.assign(count, closed);
    std::fill_n(padding_.begin(), nodes, 0.0F);
    masks_.clear();

    for (std::size_t head = 0; head < heads; ++head) {
        const std::size_t column = head * head_width;
        const auto fill = [&](const Floats& queries, std::size_t rows, bool near, Halves& table) {
            multiply({&queries[column], width}, rows, head_keys_, nullptr, {scores_.data(), count});
            for (std::size_t row = 0; row < rows; ++row) {
                to_logit_gaps(&scores_[row * count],
                              near ? (*encoding.distance_bias)[row] : padding_.data(),
                              head_slopes[head], count, &table[(row * heads + head) * stride]);
            }
        };
        head_keys_.pack(&encoding.keys[column], head_width, 1, nodes, width);
        fill(encoding.from_current, nodes, true, by_current_);
        fill(encoding.from_context, encoding.contexts(), false, by_context_);
        values_[head].pack(&encoding.values[column], nodes, width, head_width, 1);
    }
    pointer_keys_.pack(encoding.pointer_keys.data(), width, 1, nodes, width);
}

void DenseDecoder::score(const Encoding& encoding, std::span<const PartialSolution* const> partials,
                         float* scores) {
    const std::size_t count = padded(encoding.nodes);
    const std::size_t stride = padded_halves(encoding.nodes);
    const std::size_t rows = partials.size();
    masks_.resize(rows * stride, UINT16_MAX);
    weights_.resize(rows * stride);
    shares_.resize((heads + Packed::panel) * padded(rows));
    glimpses_.resize(rows * width);
    narrow_glimpses_.resize(rows * width);

    logit_gaps_.clear();
    for (const PartialSolution* partial : partials) {
        Half* mask = &masks_[logit_gaps_.size() * stride];
        narrow(partial->mask(), count, mask);
        logit_gaps_.push_back({&by_current_[partial->current() * heads * stride],
                               &by_context_[encoding.context_of(*partial) * heads * stride],
                               std::max(partial->free_capacity(), 0.0F), mask});
    }
    for (std::size_t head = 0; head < heads; ++head) {
        weigh(logit_gaps_, head, {weights_.data(), stride}, &shares_[head * padded(rows)]);
        multiply({weights_.data(), stride}, rows, values_[head], nullptr,
                 {&glimpses_[head * head_width], width});
    }
    narrow_heads(glimpses_.data(), {shares_.data(), padded(rows)}, rows, narrow_glimpses_.data());
    multiply({narrow_glimpses_.data(), width}, rows, pointer_keys_, nullptr, {scores, count});
    for (const PartialSolution* partial : partials) {
        add_multiple(encoding.bias_of(*partial), 1, count, scores);
        scores += count;
    }
}

}  // namespace cnh::cpu
