// What the heuristics of both representations share. Every trial costs a call of the function, so
// they learn which moves are promising: those that improve, or are among the least harmful.
#pragma once

#include "representations/evaluator.hpp"
#include "representations/probability_matching.hpp"

namespace representations {

class Heuristics {
public:
    virtual ~Heuristics() = default;

protected:
    // A neighbourhood is a kind of move. `variants` counts the ways to draw one in each, of which
    // the first is uniform.
    Heuristics(const ScaledProblem& problem, jm::Host host, std::uint64_t seed,
               const std::vector<int>& variants);

    // Makes one random move.
    virtual void move_randomly(Items& items, int neighbourhood, int variant) = 0;
    // Remembers the moves since the last call, if they were promising.
    virtual void learn(bool promising) = 0;

    // The shared heuristics, with the representation's own among them.
    template <class Derived>
    static jm::Heuristics<Derived, Solution> declare(const Problem& problem,
                                                     const jm::Heuristics<Derived, Solution>& own);

    // Values a solution whose items have changed; within a heuristic's call, as work of that call.
    void value_anew(Solution& solution) { evaluator_.evaluate(solution); }
    Evaluator::Outcome evaluate(jm::Move& move, Solution& solution);
    // Violation and cost, which compare in that order.
    std::pair<double, double> rank(const jm::Move& move, const Solution& solution) const;
    // Hill climbing by random moves, which also accepts those that change nothing in the rank.
    void climb(jm::Move& move, Solution& solution, int trials);

    // From 1 to `most`, with a uniform logarithm.
    std::int64_t draw_length(std::int64_t most);
    // A count that grows geometrically with an intensity or a depth.
    static int count_between(double least, double most, double parameter);

    const ScaledProblem& problem_;
    jm::Host host_;
    jm::Random random_;
    Solution trial_;
    // While it is not empty, moves begin at these elements or variables.
    Items focus_;

private:
    // Makes the trial by so many moves of one variant, values it, and learns from it.
    void try_moves(jm::Move& move, const Solution& origin, int count);
    // 1 for a gain, less for one of the smallest rises in cost, and otherwise 0.
    double credit_for(std::pair<double, double> before, std::pair<double, double> after);

    void mutate(jm::Move& move, Solution& solution);
    void kick(jm::Move& move, Solution& solution);
    void hill_climb(jm::Move& move, Solution& solution);
    void explore(jm::Move& move, Solution& solution);

    Evaluator evaluator_;
    ProbabilityMatching neighbourhoods_;
    std::vector<ProbabilityMatching> variants_;
    double small_rise_ = 0;  // A running quantile of the rises in cost.
};

template <class Derived>
jm::Heuristics<Derived, Solution> Heuristics::declare(
    const Problem& problem, const jm::Heuristics<Derived, Solution>& own) {
    jm::Heuristics<Derived, Solution> all{
        {"move", JM_MUTATION, JM_USES_INTENSITY, &Heuristics::mutate},
        {"kick", JM_MUTATION, JM_USES_INTENSITY, &Heuristics::kick}};
    all.insert(all.end(), own.begin(), own.end());
    all.emplace_back("hill_climb", JM_LOCAL_SEARCH, JM_USES_DEPTH, &Heuristics::hill_climb);
    if (problem.objectives.size() > 1) {
        all.emplace_back("explore", JM_EXPLORATION, JM_USES_DEPTH, &Heuristics::explore);
    }
    for (jm::Heuristic& heuristic : all) {
        if (problem.constrained &&
            (heuristic.kind == JM_LOCAL_SEARCH || heuristic.kind == JM_RUIN_RECREATE)) {
            heuristic.uses |= JM_USES_VIOLATION_PRICE;
        }
    }
    return all;
}

}  // namespace representations
