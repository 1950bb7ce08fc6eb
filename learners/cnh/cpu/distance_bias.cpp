#include "cnh/cpu/distance_bias.hpp"

#include <algorithm>
#include <numeric>

#include "cnh/cpu/partial_solution.hpp"

namespace cnh::cpu {

void DistanceBias::measure(const ModelConfig& config, const Task& task, const Vector& preference) {
    const std::size_t nodes = task.nodes;
    const std::size_t stride = padded(nodes + 1);
    stride_ = config.locality ? stride : 0;
    table_.assign(config.locality ? (nodes + 1) * stride : stride, 0);

    if (config.locality) {
        const Vector shares = summing_to_one(preference, task.problem.objectives);
        columns_.assign(2 * stride, 0);
        for (std::size_t pair = 0; pair < task.problem.pairs(); ++pair) {
            for (std::size_t node = 0; node < nodes; ++node) {
                columns_[node] = task.row(node)[2 * pair];
                columns_[stride + node] = task.row(node)[2 * pair + 1];
            }
            add_distances(columns_.data(), &columns_[stride], nodes,
                          task.problem.capacitated ? 1 : static_cast<float>(shares[pair]),
                          {table_.data(), stride});
        }
        float nearest = 0;
        for (std::size_t node = 0; node < nodes; ++node) {
            float* row = &table_[node * stride];
            row[node] = distance_bound;
            nearest += std::reduce(row, row + nodes, distance_bound,
                                   [](float a, float b) { return std::min(a, b); });
        }
        const float unit = nearest / static_cast<float>(nodes) + least_unit;
        for (std::size_t node = 0; node < nodes; ++node) {
            table_[node * stride + node] = unit;
            table_[node * stride + nodes] = preference_distance * unit;
        }
        distances_to_bias(table_.data(), table_.size(), unit);
    }
    for (auto row = table_.begin(); row != table_.end(); row += stride) {
        std::fill(row + nodes + 1, row + stride, closed);
    }
}

}  // namespace cnh::cpu
