#pragma once

#include <span>
#include <vector>

#include "hyflex/work_counter.hpp"
#include "journeyman/random.hpp"
#include "maxsat/assignment.hpp"

namespace maxsat {

enum Index : std::uint32_t {
    gsat,
    hsat,
    walksat,
    broken_flip,
    random_flip,
    novelty,
    redraw,
    broken_descent,
    random_descent,
    two_point_crossover,
    one_point_crossover
};

// HyFlex's construction and eleven heuristics.
class Heuristics {
public:
    static std::vector<jm::Heuristic> list();
    Heuristics(const Formula& formula, jm::Host host, std::uint64_t seed);

    void construct(Assignment& assignment);
    void apply(jm::Move& move, Assignment& assignment, const Assignment* mate);

private:
    // The variable that one step would flip, or `none`.
    int propose(std::uint32_t heuristic, const Assignment& assignment);
    int novelty_choice(std::span<const Literal> clause, const Assignment& assignment);
    std::span<const int> greatest_gains(const Assignment& assignment);
    template <class Score>
    int best_in(std::span<const Literal> clause, Score score);

    void redraw_some(Assignment& assignment, double intensity);
    void inherit(Assignment& assignment, const Assignment& mate, int first, int end);
    void flip(Assignment& assignment, int variable);

    static constexpr int none = -1;

    const Formula& formula_;
    jm::Random random_;
    hyflex::WorkCounter work_counter_;
    int work_of_a_flip_;
    std::vector<int> variables_;  // In any order.
    std::vector<int> tied_;
    Values drawn_;
};

}  // namespace maxsat
