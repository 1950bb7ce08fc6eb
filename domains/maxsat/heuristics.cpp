#include "maxsat/heuristics.hpp"

#include <algorithm>
#include <limits>

#include "hyflex/conventions.hpp"

namespace maxsat {
namespace {

constexpr int lowest_score = std::numeric_limits<int>::min();

}  // namespace

std::vector<jm::Heuristic> Heuristics::list() {
    return {{"GSAT", JM_MUTATION, JM_USES_INTENSITY},
            {"HSAT", JM_MUTATION, JM_USES_INTENSITY},
            {"WalkSAT", JM_MUTATION, JM_USES_INTENSITY},
            {"flip in a broken clause", JM_MUTATION, JM_USES_INTENSITY},
            {"flip at random", JM_MUTATION, JM_USES_INTENSITY},
            {"Novelty", JM_MUTATION, JM_USES_INTENSITY},
            {"redraw variables", JM_RUIN_RECREATE, JM_USES_INTENSITY},
            {"descent in broken clauses", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"random descent", JM_LOCAL_SEARCH, JM_USES_DEPTH},
            {"two-point crossover", JM_CROSSOVER, 0},
            {"one-point crossover", JM_CROSSOVER, 0}};
}

Heuristics::Heuristics(const Formula& formula, jm::Host host, std::uint64_t seed)
    : formula_(formula),
      random_(seed),
      work_counter_(host),
      work_of_a_flip_(10 + formula.mean_occurrences()),
      variables_(hyflex::numbers_below(formula.variables())),
      tied_(formula.variables()),
      drawn_(formula.variables()) {}

void Heuristics::construct(Assignment& assignment) {
    for (std::uint8_t& value : drawn_) {
        value = random_.next() >> 63;
    }
    assignment.reset(formula_, drawn_);
}

void Heuristics::apply(jm::Move& move, Assignment& assignment, const Assignment* mate) {
    const std::uint32_t heuristic = move.heuristic();
    const int size = formula_.variables();
    if (heuristic >= two_point_crossover) {
        const int cut = random_.below(size);
        const int other = heuristic == two_point_crossover ? random_.below(size) : size;
        inherit(assignment, *mate, std::min(cut, other), std::max(cut, other));
    } else if (assignment.broken().empty()) {
        // Nothing is left to gain.
    } else if (heuristic == redraw) {
        redraw_some(assignment, move.intensity());
    } else {
        const bool descends = heuristic >= broken_descent;
        const int steps = descends ? hyflex::search_steps(move.depth())
                                   : hyflex::mutation_steps(move.intensity());
        for (int step = 0; step < steps; ++step) {
            const int variable = propose(heuristic, assignment);
            if (variable != none && (!descends || assignment.gains()[variable] >= 0)) {
                flip(assignment, variable);
            }
        }
        work_counter_.add(2 * steps);
    }
    assignment.grow_older();
    const int work_of_a_copy = 20 + (2 * size + formula_.clauses()) / 64;
    move.add_work(work_of_a_copy + work_counter_.take());
}

// Ties are broken at random.
template <class Score>
int Heuristics::best_in(std::span<const Literal> clause, Score score) {
    int best = lowest_score;
    int ties = 0;
    for (const Literal literal : clause) {
        const int points = score(variable_of(literal));
        ties = points > best ? 0 : ties;
        best = std::max(best, points);
        tied_[ties] = variable_of(literal);
        ties += points == best ? 1 : 0;
    }
    return tied_[random_.below(ties)];
}

int Heuristics::propose(std::uint32_t heuristic, const Assignment& assignment) {
    if (heuristic == random_flip || heuristic == random_descent) {
        return random_.below(formula_.variables());
    }
    if (heuristic == gsat || heuristic == hsat) {
        const std::span<const int> best = greatest_gains(assignment);
        const auto age = [&](int variable) { return assignment.age(variable); };
        return heuristic == gsat ? best[random_.below(best.size())]
                                 : *std::ranges::max_element(best, {}, age);
    }
    const std::span<const int> broken = assignment.broken();
    if (broken.empty()) {
        return none;
    }
    const std::span<const Literal> clause = formula_.clause(broken[random_.below(broken.size())]);
    if (heuristic == walksat) {
        work_counter_.add(clause.size() * work_of_a_flip_ / 4);
        return best_in(clause, [&](int variable) { return -assignment.breaks(variable); });
    }
    return heuristic == novelty ? novelty_choice(clause, assignment)
                                : variable_of(clause[random_.below(clause.size())]);
}

int Heuristics::novelty_choice(std::span<const Literal> clause, const Assignment& assignment) {
    const std::span<const int> gains = assignment.gains();
    const int best = best_in(clause, [&](int variable) { return gains[variable]; });
    const bool youngest = std::ranges::none_of(clause, [&](Literal literal) {
        return assignment.age(variable_of(literal)) < assignment.age(best);
    });
    if (!youngest || !random_.chance(0.7)) {
        return best;
    }
    return best_in(clause,
                   [&](int variable) { return variable == best ? lowest_score : gains[variable]; });
}

// In rising order. Whole runs are passed over at once, in loops that the compiler vectorises.
std::span<const int> Heuristics::greatest_gains(const Assignment& assignment) {
    constexpr int run = 16;
    const int size = formula_.variables();
    const int* gains = assignment.gains().data();
    // A flip gains only by satisfying a clause, so every positive gain is in an unsatisfied one.
    int best = lowest_score;
    if (std::ssize(assignment.broken()) < size / run) {
        for (const int clause : assignment.broken()) {
            for (const Literal literal : formula_.clause(clause)) {
                best = std::max(best, gains[variable_of(literal)]);
            }
        }
    }
    if (best < 0) {
        best = std::ranges::max(assignment.gains());
    }
    int ties = 0;
    for (int first = 0; first < size; first += run) {
        if (first + run <= size && std::count(gains + first, gains + first + run, best) == 0) {
            continue;
        }
        for (int variable = first; variable < std::min(size, first + run); ++variable) {
            tied_[ties] = variable;
            ties += gains[variable] == best ? 1 : 0;
        }
    }
    work_counter_.add(size / 8);
    return std::span(tied_).first(ties);
}

void Heuristics::redraw_some(Assignment& assignment, double intensity) {
    const int fifths = 1 + (intensity > 0.25) + (intensity > 0.49) + (intensity > 0.75);
    // Drawing the number of changes first leaves only the variables that change to be drawn.
    int changed = 0;
    for (int coins = formula_.variables() * fifths / 5; coins > 0; --coins) {
        changed += static_cast<int>(random_.next() >> 63);
    }
    for (const int variable : hyflex::draw_some(random_, variables_, changed)) {
        if (work_counter_.expired()) {
            return;
        }
        flip(assignment, variable);
    }
}

void Heuristics::inherit(Assignment& assignment, const Assignment& mate, int first, int end) {
    for (int variable = first; variable < end; ++variable) {
        if (assignment.values()[variable] != mate.values()[variable]) {
            if (work_counter_.expired()) {
                return;
            }
            flip(assignment, variable);
        }
        assignment.set_age(variable, mate.age(variable));
    }
    work_counter_.add((end - first) / 2);
}

void Heuristics::flip(Assignment& assignment, int variable) {
    assignment.flip(variable);
    work_counter_.add(work_of_a_flip_);
}

}  // namespace maxsat
