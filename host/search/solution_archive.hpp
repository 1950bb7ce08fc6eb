#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "analysis/pareto_archive.hpp"
#include "search/context.hpp"

namespace journeyman {

// One context's non-dominated solutions.
class SolutionArchive {
public:
    using Id = ParetoArchive::Id;
    SolutionArchive(Context& context, std::size_t cap);

    bool admits(const Objectives& objectives) const { return points_->admits(span(objectives)); }
    // These return whether the solution entered. Only one that does is copied.
    bool offer(const jm_solution* solution, const Value& value);
    bool take(SolutionPointer solution);

    const std::map<Id, SolutionPointer>& entries() const { return entries_; }
    Id next_id() const { return next_id_; }
    // Empties the archive, which is then of no further use.
    std::vector<SolutionPointer> release();

private:
    std::span<const double> span(const Objectives& objectives) const {
        return {objectives.data(), objective_count_};
    }
    // Returns the new entry, still without its solution, or null.
    SolutionPointer* make_room(const Objectives& objectives);

    Context& context_;
    std::size_t objective_count_;
    std::unique_ptr<ParetoArchive> points_;
    std::map<Id, SolutionPointer> entries_;
    std::vector<Id> displaced_;
    std::vector<SolutionPointer> spares_;
    Id next_id_ = 0;
};

}  // namespace journeyman
