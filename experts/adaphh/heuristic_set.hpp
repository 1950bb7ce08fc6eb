// The adaptive dynamic heuristic set. After each phase, heuristics that did poorly or are slow
// become tabu for some phases.
#pragma once

#include <vector>

#include "adaphh/records.hpp"

namespace adaphh {

// New bests count most, if the phase had any, then gains and losses; all per unit of time.
double performance(const Record& record, bool phase_had_new_best, BudgetState now);

class HeuristicSet {
public:
    explicit HeuristicSet(int heuristics);

    bool active(int heuristic) const { return members_[heuristic].tabu_phases == 0; }
    int active_count() const;
    int phase_length() const { return phase_length_; }

    // Some heuristic always stays active: none is excluded unless it is worse than the mean.
    void review(const Records& records, BudgetState now);

private:
    struct Member {
        int tenure;           // The tabu tenure, in phases.
        int tabu_phases = 0;  // Those that are left.
        int probation = 0;    // Reviews until it ends, counting any that is under way.
        bool banned = false;
    };

    int size() const { return static_cast<int>(members_.size()); }
    std::vector<int> quality_indices(const Records& records, BudgetState now) const;
    void exclude_by_rank(const Records& records, BudgetState now);
    void exclude_slow(const Records& records);
    int next_phase_length(const Records& records, BudgetState now) const;

    int base_tenure_;
    int phase_length_;
    std::vector<Member> members_;
};

}  // namespace adaphh
