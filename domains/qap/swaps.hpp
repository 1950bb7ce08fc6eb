#pragma once

#include <cstddef>
#include <vector>

#include "journeyman/domain_types.hpp"
#include "journeyman/random.hpp"
#include "qap/instance.hpp"
#include "qap/swap_table.hpp"

namespace qap {

// The heuristics that swap the locations of two facilities, after Adriaensen, Ochoa and Nowé
// (2015). They need at least two. Unlike theirs, descend_by_best continues past its local optimum.
class Swaps {
public:
    Swaps(const Instance& instance, jm::Host host, jm::Random& random);

    void descend_by_first(jm::Move& move, Solution& solution);
    void descend_by_best(jm::Move& move, Solution& solution);
    void mutate_at_random(jm::Move& move, Solution& solution);
    void mutate_by_best(jm::Move& move, Solution& solution);

private:
    struct Pair {
        std::size_t x = 0;
        std::size_t y = 0;
    };

    template <class Allowed>
    bool make_best_swap(jm::Move& move, Solution& solution, Allowed allowed);

    const Instance& instance_;
    jm::Host host_;
    jm::Random& random_;
    SwapTable table_;
    Permutation order_;
    std::vector<bool> swapped_;  // For each pair, whether this call has swapped it.
    Solution current_;
};

}  // namespace qap
