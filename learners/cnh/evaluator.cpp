#include "cnh/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace cnh {
namespace {

// Points that fill the unit square stay where they are, as in training. Others are translated and
// scaled into it, with their aspect ratio kept.
void place_pair(const jm_matrix& coordinates, std::size_t pair, Task& task) {
    const auto at = [&](std::size_t node, std::size_t axis) {
        return coordinates.values[node * coordinates.columns + 2 * pair + axis];
    };
    std::array low{jm::infinity, jm::infinity};
    std::array high{-jm::infinity, -jm::infinity};
    for (std::size_t node = 0; node < task.nodes; ++node) {
        for (const std::size_t axis : {0, 1}) {
            low[axis] = std::min(low[axis], at(node, axis));
            high[axis] = std::max(high[axis], at(node, axis));
        }
    }
    double span = std::max(high[0] - low[0], high[1] - low[1]);
    if (std::ranges::min(low) >= 0 && std::ranges::max(high) <= 1 && span > 0.5) {
        low = {0, 0};
        span = 1;
    }
    for (std::size_t node = 0; node < task.nodes && span > 0; ++node) {
        for (const std::size_t axis : {0, 1}) {
            task.features[node * task.problem.features() + 2 * pair + axis] =
                static_cast<float>((at(node, axis) - low[axis]) / span);
        }
    }
}

}  // namespace

Task read_task(const jm::Search& search) {
    const jm::Matrices matrices(search);
    const jm_matrix coordinates = matrices("coordinates").value();
    const std::optional<jm_matrix> demands = matrices("demands");
    const std::optional<jm_matrix> capacity = matrices("capacity");

    Task task;
    task.problem = {demands && capacity, search.brief().objective_count()};
    task.nodes = coordinates.rows;
    if (task.problem.objectives < 2 ||
        task.problem.objectives > (task.problem.capacitated ? 2 : 3) ||
        coordinates.columns != 2 * task.problem.pairs()) {
        throw jm::BadInput(
            "cnh solves motsp with two or three objectives, and mocvrp where the features demands "
            "and capacity are granted");
    }
    if (task.nodes > max_nodes) {
        throw jm::BadInput(fmt::format("cnh takes up to {} nodes, and the instance has {}",
                                       max_nodes, task.nodes));
    }
    task.features.resize(task.nodes * task.problem.features());
    for (std::size_t pair = 0; pair < task.problem.pairs(); ++pair) {
        place_pair(coordinates, pair, task);
    }
    for (std::size_t node = 0; task.problem.capacitated && node < task.nodes; ++node) {
        const double demand = demands->values[node];
        task.demands.push_back(demand > 0 ? demand / capacity->values[0] : 0);
        task.features[node * task.problem.features() + 2] = static_cast<float>(task.demands.back());
    }
    return task;
}

// The units come from measuring one solution both ways, since a length need not be in the units of
// the coordinates: degrees give kilometres.
Evaluator::Evaluator(const jm::Search& search, const Task& task, Scalarisation scalarisation)
    : domain_(search), objectives_(task.problem.objectives), scalarisation_(scalarisation) {
    Sequence probe;
    for (std::size_t node = task.first_customer(); node < task.nodes; ++node) {
        probe.push_back(static_cast<std::int32_t>(node));
        if (task.problem.capacitated) {
            probe.push_back(0);
        }
    }
    units_.fill(1);
    const Vector measured = score({&probe, 1}, {}, false).front().objectives;
    const Vector lengths = objectives_of(task, probe);
    for (std::size_t k = 0; k < objectives_; ++k) {
        const std::size_t pair = task.problem.capacitated ? 0 : k;
        const double length = lengths[pair];
        units_[k] = length > 0 && measured[pair] > 0 ? measured[pair] / length : 1;
    }
}

jm_preference Evaluator::preference(const Vector& weights) {
    for (std::size_t k = 0; k < objectives_; ++k) {
        weights_[k] = weights[k] / units_[k];
    }
    return preference_of(weights_, scalarisation_);
}

std::span<const Score> Evaluator::score(std::span<const Sequence> sequences, const Vector& weights,
                                        bool keep) {
    items_.clear();
    offsets_.assign(1, 0);
    for (const Sequence& sequence : sequences) {
        items_.insert(items_.end(), sequence.begin(), sequence.end());
        offsets_.push_back(items_.size());
    }
    values_.resize(sequences.size() * objectives_);
    violations_.resize(sequences.size());
    domain_.score(items_.data(), offsets_, keep, values_.data(), violations_.data());

    const jm_preference domain_preference = preference(weights);
    scores_.resize(sequences.size());
    for (std::size_t index = 0; index < sequences.size(); ++index) {
        const double* values = &values_[index * objectives_];
        scores_[index] = {
            violations_[index], jm::scalarise(domain_preference, {values, objectives_}), {}};
        for (std::size_t k = 0; k < objectives_; ++k) {
            scores_[index].objectives[k] = values[k] / units_[k];
        }
    }
    return scores_;
}

}  // namespace cnh
