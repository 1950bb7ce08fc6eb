#include "cnh/cpu/look_ahead.hpp"

namespace cnh::cpu {

void LookAhead::prepare(const Task& task, const Linear& look_ahead, const float* embedded) {
    static_assert(2 * look_ahead_count <= Packed::panel);
    const std::size_t nodes = task.nodes;
    stride_ = padded(nodes);
    by_node_.resize(nodes * Packed::panel);
    look_ahead(embedded, nodes, by_node_.data());

    by_feature_.assign(look_ahead_count * stride_, 0);
    points_.assign(2 * stride_, 0);
    demands_.assign(stride_, 0);
    detours_.assign(nodes * stride_, 0);
    for (std::size_t node = 0; node < nodes; ++node) {
        for (std::size_t feature = 0; feature < look_ahead_count; ++feature) {
            by_feature_[feature * stride_ + node] =
                by_node_[node * Packed::panel + look_ahead_count + feature];
        }
        points_[node] = task.row(node)[0];
        points_[stride_ + node] = task.row(node)[1];
        demands_[node] = task.row(node)[2];
    }
    add_distances(points_.data(), &points_[stride_], nodes, 1, {detours_.data(), stride_});
    // The depot's row holds the distances back to it, so it comes last.
    for (std::size_t node = nodes; node-- > 0;) {
        add_multiple(detours_.data(), 1, stride_, &detours_[node * stride_]);
    }
}

void LookAhead::add(std::span<const PartialSolution* const> partials, float* scores) const {
    for (const PartialSolution* partial : partials) {
        add_look_ahead({&detours_[partial->current() * stride_],
                        demands_.data(),
                        &by_node_[partial->current() * Packed::panel],
                        {by_feature_.data(), stride_},
                        partial->vehicle().slack(),
                        partial->free_capacity()},
                       stride_, scores);
        scores += stride_;
    }
}

}  // namespace cnh::cpu
