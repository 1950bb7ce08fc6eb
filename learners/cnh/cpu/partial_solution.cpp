#include "cnh/cpu/partial_solution.hpp"

#include <algorithm>

namespace cnh::cpu {

void PartialSolution::begin(const Task& task, std::size_t start) {
    task_ = &task;
    sequence_.clear();
    wanted_ = task.demands;
    wanted_.resize(task.nodes);
    left_ = task.customers();
    vehicle_ = {.limit = task.problem.capacitated ? task.longest_trip() : 0};
    go(start);
}

void PartialSolution::go(std::size_t node) {
    const std::size_t from = sequence_.empty() ? 0 : current();
    sequence_.push_back(static_cast<std::int32_t>(node));
    if (node < task_->first_customer()) {
        vehicle_.reload();
    } else if (--left_; task_->problem.capacitated) {
        vehicle_.serve(wanted_[node], task_->distance(from, node), task_->distance(node, 0));
        wanted_[0] = 0;
    }
    wanted_[node] = jm::infinity;
}

Nodes PartialSolution::candidates(Nodes order, std::size_t most, std::uint16_t* room) const {
    const std::size_t depots = task_->first_customer();
    most = most == 0 || current() < depots ? left_ + depots : std::min(most, left_ + depots);
    const Vehicle vehicle = vehicle_;
    const double* wanted = wanted_.data();
    std::size_t count = 0;
    for (const std::uint16_t node : order) {
        room[count] = node;  // Written either way, since a branch would mispredict.
        count += vehicle.fits(wanted[node]) ? 1 : 0;
        if (count == most) {
            break;
        }
    }
    return {room, count};
}

}  // namespace cnh::cpu
