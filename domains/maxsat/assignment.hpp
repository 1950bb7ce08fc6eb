#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maxsat/formula.hpp"

namespace maxsat {

// Values of the variables, with what each flip would gain kept up to date.
class Assignment {
public:
    // Ages start at 0.
    void reset(const Formula& formula, const Values& values);
    void flip(int variable);

    const Values& values() const { return values_; }
    int cost() const { return static_cast<int>(broken_.size()) + formula_->empty_clauses(); }
    // The unsatisfied clauses, in no order.
    std::span<const int> broken() const { return broken_; }
    // By how much a flip lowers the cost.
    std::span<const int> gains() const { return gains_; }
    // How many clauses only this variable satisfies.
    int breaks(int variable) const;

    // The calls of heuristics that have ended since the variable's last flip.
    std::uint32_t age(int variable) const { return clock_ - flipped_at_[variable]; }
    void set_age(int variable, std::uint32_t calls) { flipped_at_[variable] = clock_ - calls; }
    void grow_older() { ++clock_; }

private:
    // A clause state's upper bits count its true literals. The lower bits hold the exclusive or of
    // their variables, which names a sole one, or with none the clause's index in `broken_`.
    static constexpr std::uint32_t one_true = 1 << 20;
    static_assert(max_variables <= one_true && max_clauses <= one_true &&
                  max_clause_length < UINT32_MAX / one_true);

    void note_broken(int clause);
    void note_mended(int clause);

    const Formula* formula_ = nullptr;
    Values values_;
    std::vector<int> gains_;
    std::vector<std::uint32_t> clause_states_;
    std::vector<int> broken_;
    std::vector<std::uint32_t> flipped_at_;
    std::uint32_t clock_ = 0;
};

}  // namespace maxsat
