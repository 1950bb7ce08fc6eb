#include "cnh/cpu/distance_bias.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace cnh::cpu {

// Distances are not negative, so their bits have their order.
void DistanceBias::sort_rows(std::size_t depots) {
    order_stride_ = nodes_;
    order_.resize(nodes_ * nodes_);
    keys_.assign(nodes_, 0);
    for (std::size_t from = 0; from < nodes_; ++from) {
        const float* row = &table_[from * stride_];
        for (std::size_t to = depots; to < nodes_; ++to) {
            keys_[to] = std::uint64_t{std::bit_cast<std::uint32_t>(row[to])} << 16 | to;
        }
        hwy::VQSort(keys_.data(), nodes_, hwy::SortAscending());
        std::ranges::copy(keys_, &order_[from * nodes_]);
    }
}

void DistanceBias::measure(const ModelConfig& config, const Task& task, const Vector& preference) {
    const std::size_t nodes = task.nodes;
    const std::size_t stride = padded(nodes + 1);
    stride_ = config.locality ? stride : 0;
    table_.assign(config.locality ? (nodes + 1) * stride : stride, 0);
    nodes_ = nodes;
    order_stride_ = 0;
    order_.resize(std::max(order_.size(), nodes));
    std::iota(order_.begin(), order_.begin() + nodes, 0);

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
        if (config.is_local()) {
            sort_rows(task.first_customer());
        }
        distances_to_bias(table_.data(), table_.size(), unit);
    }
    for (auto row = table_.begin(); row != table_.end(); row += stride) {
        std::fill(row + nodes + 1, row + stride, closed);
    }
}

}  // namespace cnh::cpu
