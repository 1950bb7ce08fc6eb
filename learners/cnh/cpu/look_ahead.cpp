#include "cnh/cpu/look_ahead.hpp"

namespace cnh::cpu {

void LookAhead::prepare(const Task& task, const Linear& look_ahead, const float* embedded) {
    static_assert(2 * look_ahead_count <= Packed::panel);
    const std::size_t nodes = task.nodes;
    stride_ = padded(nodes);
    by_node_.resize(nodes * Packed::panel);
    look_ahead(embedded, nodes, by_node_.data());

    gathered_.assign((2 + look_ahead_count) * stride_, 0);
    points_.assign(2 * stride_, 0);
    demands_.assign(stride_, 0);
    detours_.assign(nodes * stride_, 0);
    for (std::size_t node = 0; node < nodes; ++node) {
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

void LookAhead::add(const PartialSolution& partial, Nodes candidates, float* scores) {
    const std::size_t count = padded(candidates.size());
    const Rows<float> rows{gathered_.data(), count};
    const float* detours = &detours_[partial.current() * stride_];
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        const std::size_t node = candidates[index];
        rows[0][index] = detours[node];
        rows[1][index] = demands_[node];
        const float* weights = &by_node_[node * Packed::panel + look_ahead_count];
        for (std::size_t feature = 0; feature < look_ahead_count; ++feature) {
            rows[2 + feature][index] = weights[feature];
        }
    }
    std::fill(scores + candidates.size(), scores + count, 0.0F);
    add_look_ahead({rows[0],
                    rows[1],
                    &by_node_[partial.current() * Packed::panel],
                    {rows[2], count},
                    partial.vehicle().slack(),
                    partial.free_capacity()},
                   count, scores);
}

}  // namespace cnh::cpu
