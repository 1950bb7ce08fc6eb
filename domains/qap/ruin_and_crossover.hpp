#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "qap/instance.hpp"

namespace qap {

// The heuristics that build a new assignment: ruin and recreate, and the crossovers. They need at
// least two facilities.
class RuinAndCrossover {
public:
    RuinAndCrossover(const Instance& instance, jm::Host host, jm::Random& random);

    void reassign_at_random(jm::Move& move, Solution& solution);
    void reassign_facilities(jm::Move& move, Solution& solution);
    void reassign_locations(jm::Move& move, Solution& solution);
    void cross_partially_matched(jm::Move& move, Solution& solution, const Solution& mate);
    void cross_in_order(jm::Move& move, Solution& solution, const Solution& mate);

private:
    std::span<std::uint32_t> choose(double share);
    std::pair<std::size_t, std::size_t> choose_segment();
    bool match_greedily(jm::Move& move, const Side& own, const Side& other, Permutation& partner);
    void adopt_candidate(jm::Move& move, Solution& solution);

    const Instance& instance_;
    jm::Host host_;
    jm::Random& random_;
    Permutation order_;
    Permutation candidate_;
    Permutation inverse_;
    std::vector<std::uint32_t> vacant_;
    std::vector<double> weights_;
    std::vector<double> placement_costs_;
};

}  // namespace qap
