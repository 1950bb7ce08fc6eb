#include "search/solution_archive.hpp"

#include <algorithm>
#include <utility>

namespace journeyman {
namespace {

constexpr std::size_t max_spares = 256;

// The default cap is a count, not a measure of memory, so that a seed repeats its result.
constexpr std::size_t least_default_cap = 1'000;
constexpr std::size_t greatest_default_cap = 250'000;
constexpr std::size_t memory_budget = std::size_t{1} << 30;
constexpr std::size_t bytes_per_entry = 512;  // Besides the solution.

}  // namespace

SolutionArchive::SolutionArchive(Context& context, std::size_t cap, std::size_t threads)
    : context_(context),
      objective_count_(context.instance().objective_count()),
      threads_(threads),
      has_cap_(cap != 0),
      points_(ParetoArchive::create(objective_count_, cap)) {}

// The ABI does not tell a solution's size, so that of its file stands in.
void SolutionArchive::choose_default_cap() {
    const Solution& sample = *entries_.begin()->second;
    const Instance& instance = context_.instance();
    const std::size_t bytes =
        std::max<std::size_t>(context_.write(sample, instance.domain().own_format()).size(),
                              sizeof(std::int32_t) * instance.dimension());
    const std::size_t affordable = memory_budget / threads_ / (bytes + bytes_per_entry);
    points_->set_cap(
        std::max(std::clamp(affordable, least_default_cap, greatest_default_cap), entries_.size()));
    has_cap_ = true;
}

bool SolutionArchive::offer(const jm_solution* solution, const Value& value) {
    if (!admits(value.objectives)) {
        return false;
    }
    if (spares_.empty()) {
        spares_.push_back(context_.create());
    }
    SolutionPointer copy = std::move(spares_.back());
    spares_.pop_back();
    context_.copy(solution, value, *copy);
    return take(std::move(copy));
}

bool SolutionArchive::take(SolutionPointer solution) {
    // An insertion that fails halfway spoils the index, which is then dropped.
    std::unique_ptr<ParetoArchive> points = std::move(points_);
    displaced_.clear();
    const bool admitted =
        points && points->insert(span(solution->objectives), next_id_, displaced_);
    points_ = std::move(points);
    if (!admitted) {
        return false;
    }
    const Id id = next_id_++;
    entries_.emplace_hint(entries_.end(), id, std::move(solution));
    for (const Id displaced : displaced_) {
        if (auto node = entries_.extract(displaced); spares_.size() < max_spares) {
            spares_.push_back(std::move(node.mapped()));
        }
    }
    return std::ranges::count(displaced_, id) == 0;
}

std::vector<SolutionPointer> SolutionArchive::release() {
    points_.reset();
    std::vector<SolutionPointer> solutions;
    solutions.reserve(entries_.size());
    for (auto& [id, entry] : entries_) {
        solutions.push_back(std::move(entry));
    }
    entries_.clear();
    return solutions;
}

}  // namespace journeyman
