#include "maxsat/assignment.hpp"

namespace maxsat {

inline void Assignment::note_broken(int clause) {
    clause_states_[clause] = broken_.size();
    broken_.push_back(clause);
    for (const Literal literal : formula_->clause(clause)) {
        ++gains_[variable_of(literal)];
    }
}

inline void Assignment::note_mended(int clause) {
    const std::uint32_t place = clause_states_[clause];
    broken_[place] = broken_.back();
    clause_states_[broken_.back()] = place;
    broken_.pop_back();
    clause_states_[clause] = 0;
    for (const Literal literal : formula_->clause(clause)) {
        --gains_[variable_of(literal)];
    }
}

void Assignment::reset(const Formula& formula, const Values& values) {
    formula_ = &formula;
    values_ = values;
    gains_.assign(formula.variables(), 0);
    flipped_at_.assign(formula.variables(), clock_);
    clause_states_.assign(formula.clauses(), 0);
    broken_.clear();
    for (int variable = 0; variable < formula.variables(); ++variable) {
        for (const int clause : formula.clauses_with(literal_of(variable, values[variable]))) {
            clause_states_[clause] = (clause_states_[clause] + one_true) ^ variable;
        }
    }
    for (int clause = 0; clause < formula.clauses(); ++clause) {
        if (clause_states_[clause] < one_true) {
            note_broken(clause);
        } else if (clause_states_[clause] < 2 * one_true) {
            --gains_[clause_states_[clause] - one_true];
        }
    }
}

void Assignment::flip(int variable) {
    const int gain = gains_[variable];
    const Literal made_true = literal_of(variable, values_[variable] ^= 1);
    // Always changing some gain, if only by 0, spares a branch that cannot be predicted.
    const auto sole = [](std::uint32_t clause_state) {
        return clause_state - one_true < one_true ? 1 : 0;
    };
    const auto witness = [&](std::uint32_t clause_state) {
        return (clause_state % one_true) * sole(clause_state);
    };
    for (const int clause : formula_->clauses_with(made_true)) {
        if (clause_states_[clause] < one_true) {
            note_mended(clause);
        }
        const std::uint32_t clause_state = clause_states_[clause];
        clause_states_[clause] = (clause_state + one_true) ^ variable;
        gains_[witness(clause_state)] += sole(clause_state);
    }
    for (const int clause : formula_->clauses_with(made_true ^ 1)) {
        const std::uint32_t clause_state = (clause_states_[clause] - one_true) ^ variable;
        clause_states_[clause] = clause_state;
        gains_[witness(clause_state)] -= sole(clause_state);
        if (clause_state == 0) {
            note_broken(clause);
        }
    }
    gains_[variable] = -gain;
    flipped_at_[variable] = clock_;
}

int Assignment::breaks(int variable) const {
    int count = 0;
    for (const int clause : formula_->clauses_with(literal_of(variable, values_[variable]))) {
        count += clause_states_[clause] < 2 * one_true ? 1 : 0;
    }
    return count;
}

}  // namespace maxsat
