#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "pareto/pareto_archive.hpp"
#include "search/context.hpp"

namespace journeyman {

// One context's non-dominated solutions.
class SolutionArchive {
public:
    using Id = ParetoArchive::Id;
    // A cap of zero means the default, which bounds the memory of all `threads` together.
    SolutionArchive(Context& context, std::size_t cap, std::size_t threads);

    bool admits(const Objectives& objectives) const {
        return points_ && points_->admits(span(objectives));
    }
    // These return whether the solution entered. Only one that does is copied. If memory runs
    // out, the entries stay whole and no more are admitted.
    bool offer(const jm_solution* solution, const Value& value);
    bool take(SolutionPointer solution);

    // Call this between heuristics, when the domain may be asked to write a solution.
    void bound_memory() {
        if (!has_cap_ && points_ && !entries_.empty()) [[unlikely]] {
            choose_default_cap();
        }
    }

    const std::map<Id, SolutionPointer>& entries() const { return entries_; }
    Id next_id() const { return next_id_; }
    // Empties the archive, which is then of no further use.
    std::vector<SolutionPointer> release();

private:
    std::span<const double> span(const Objectives& objectives) const {
        return {objectives.data(), objective_count_};
    }
    void choose_default_cap();

    Context& context_;
    std::size_t objective_count_;
    std::size_t threads_;
    bool has_cap_;
    std::unique_ptr<ParetoArchive> points_;
    std::map<Id, SolutionPointer> entries_;
    std::vector<Id> displaced_;
    std::vector<SolutionPointer> spares_;
    Id next_id_ = 0;
};

}  // namespace journeyman
