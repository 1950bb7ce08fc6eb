#pragma once

#include <numeric>
#include <span>
#include <utility>

#include "hyflex/conventions.hpp"
#include "hyflex/work_counter.hpp"
#include "journeyman/random.hpp"
#include "tours/classic/neighbour_lists.hpp"
#include "tours/search/tour.hpp"

namespace tour::classic {

// What the heuristics of one thread share.
struct Scratch {
    Scratch(const Problem& solved, const NeighbourLists& near, jm::Host host, std::uint64_t seed)
        : problem(solved),
          neighbour_lists(near),
          size(solved.size()),
          random(seed),
          work_counter(host) {
        positions.resize(size);
        std::iota(positions.begin(), positions.end(), 0);
    }

    [[gnu::always_inline, gnu::flatten]] double distance(int from, int to) const {
        return problem.length(0, from, to);
    }
    int before(int position) const { return position > 0 ? position - 1 : size - 1; }
    int after(int position) const { return position + 1 < size ? position + 1 : 0; }

    // Distinct positions in random order. They last until the next draw.
    std::span<const int> draw_positions(int count) {
        jm::Random own = random;  // So that its state can stay in a register.
        const std::span<const int> drawn = hyflex::draw_some(own, positions, count);
        random = own;
        work_counter.add(count);
        return drawn;
    }

    const Problem& problem;
    const NeighbourLists& neighbour_lists;
    int size;
    jm::Random random;
    hyflex::WorkCounter work_counter;  // In units of about one edge measured.
    std::vector<int> positions;
};

}  // namespace tour::classic
