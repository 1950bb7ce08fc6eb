#include "cnh/cpu/partial_solution.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace cnh::cpu {

void PartialSolution::begin(const Task& task, std::size_t start) {
    task_ = &task;
    sequence_.clear();
    sequence_.reserve(2 * task.nodes);
    mask_.assign(padded(task.nodes), closed);
    std::fill_n(mask_.begin(), task.nodes, 0.0F);
    open_.resize(task.nodes);
    std::iota(open_.begin(), open_.end(), 0);
    wanted_ = task.demands;
    left_ = task.customers();
    vehicle_ = {.limit = task.problem.capacitated ? task.longest_trip() : 0};
    go(start);
}

void PartialSolution::go(std::size_t node) {
    const std::size_t from = sequence_.empty() ? 0 : current();
    sequence_.push_back(static_cast<std::int32_t>(node));
    if (!task_->problem.capacitated) {
        mask_[node] = closed;
        // Counting has no branches to mispredict, as a search has.
        const std::int32_t gone = sequence_.back();
        std::int32_t before = 0;
        for (const std::int32_t other : open_) {
            before += other < gone ? 1 : 0;
        }
        open_.erase(open_.begin() + before);
        --left_;
        return;
    }
    if (node == 0) {
        vehicle_.reload();
    } else {
        vehicle_.serve(wanted_[node], task_->distance(from, node), task_->distance(node, 0));
        wanted_[node] = jm::infinity;
        --left_;
    }
    wanted_[0] = node == 0 ? jm::infinity : 0;

    constexpr std::array penalties{closed, 0.0F};  // A table, since a branch would mispredict.
    const Vehicle vehicle = vehicle_;
    std::size_t count = 0;
    open_.resize(wanted_.size());
    for (std::size_t other = 0; other < wanted_.size(); ++other) {
        const bool fits = vehicle.fits(wanted_[other]);
        mask_[other] = penalties[fits ? 1 : 0];
        open_[count] = static_cast<std::int32_t>(other);
        count += fits ? 1 : 0;
    }
    open_.resize(count);
}

}  // namespace cnh::cpu
