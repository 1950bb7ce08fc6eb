#pragma once

#include <vector>

#include "flowshop/descent.hpp"
#include "flowshop/insertion.hpp"
#include "hyflex/order_crossover.hpp"

namespace flowshop {

enum Index : std::uint32_t {
    job_move,
    job_swap,
    full_shuffle,
    partial_shuffle,
    neh,
    reinsertion,
    beam_reinsertion,
    best_descent,
    earliest_descent,
    best_pass,
    earliest_pass,
    order_crossover,
    precedence_crossover,
    pmx_crossover,
    prefix_crossover
};

// HyFlex's construction and fifteen heuristics.
class Heuristics {
public:
    static std::vector<jm::Heuristic> list();
    Heuristics(const Problem& problem, jm::Host host, std::uint64_t seed);

    void construct(Schedule& schedule);
    void apply(jm::Move& move, Schedule& schedule, const Schedule* mate);

private:
    void rearrange(const jm::Move& move, Order& order, const Schedule* mate);
    void rebuild(const jm::Move& move, Schedule& schedule);
    void descend(const jm::Move& move, Schedule& schedule);
    std::span<const int> draw_positions(int count);

    const Problem& problem_;
    jm::Random random_;
    hyflex::WorkCounter work_counter_;
    Insertion insertion_;
    Descent descent_;
    hyflex::OrderCrossover crossover_;
    std::vector<int> positions_;  // In any order.
    Order before_;
    Order taken_;
};

}  // namespace flowshop
