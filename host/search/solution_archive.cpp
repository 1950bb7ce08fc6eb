#include "search/solution_archive.hpp"

#include <utility>

namespace journeyman {
namespace {

constexpr std::size_t max_spares = 256;

}  // namespace

SolutionArchive::SolutionArchive(Context& context, std::size_t cap)
    : context_(context),
      objective_count_(context.instance().objective_count()),
      points_(ParetoArchive::create(objective_count_, cap)) {}

SolutionPointer* SolutionArchive::make_room(const Objectives& objectives) {
    displaced_.clear();
    if (!points_->insert(span(objectives), next_id_, displaced_)) {
        return nullptr;
    }
    const Id id = next_id_++;
    bool stays = true;
    for (const Id displaced : displaced_) {
        if (displaced == id) {
            stays = false;
        } else if (auto node = entries_.extract(displaced); spares_.size() < max_spares) {
            spares_.push_back(std::move(node.mapped()));
        }
    }
    return stays ? &entries_.emplace_hint(entries_.end(), id, nullptr)->second : nullptr;
}

bool SolutionArchive::offer(const jm_solution* solution, const Value& value) {
    if (spares_.empty()) {
        spares_.push_back(context_.create());
    }
    SolutionPointer* entry = make_room(value.objectives);
    if (entry == nullptr) {
        return false;
    }
    *entry = std::move(spares_.back());
    spares_.pop_back();
    context_.copy(solution, value, **entry);
    return true;
}

bool SolutionArchive::take(SolutionPointer solution) {
    SolutionPointer* entry = make_room(solution->objectives);
    if (entry != nullptr) {
        *entry = std::move(solution);
    }
    return entry != nullptr;
}

std::vector<SolutionPointer> SolutionArchive::release() {
    std::vector<SolutionPointer> solutions;
    solutions.reserve(entries_.size());
    for (auto& [id, entry] : entries_) {
        solutions.push_back(std::move(entry));
    }
    entries_.clear();
    return solutions;
}

}  // namespace journeyman
