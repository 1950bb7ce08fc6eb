#pragma once

#include <numeric>
#include <span>
#include <utility>

#include "hyflex/conventions.hpp"
#include "hyflex/effort.hpp"
#include "journeyman/random.hpp"
#include "tours/classic/vicinity.hpp"
#include "tours/search/tour.hpp"

namespace tour::classic {

// What the heuristics of one thread share.
struct Toolkit {
    Toolkit(const Problem& solved, const Vicinity& near, jm::Host host, std::uint64_t seed)
        : problem(solved), vicinity(near), size(solved.size()), random(seed), effort(host) {
        places.resize(size);
        std::iota(places.begin(), places.end(), 0);
    }

    [[gnu::always_inline]] double distance(int from, int to) const {
        return problem.length(0, from, to);
    }
    int before(int place) const { return place > 0 ? place - 1 : size - 1; }
    int after(int place) const { return place + 1 < size ? place + 1 : 0; }

    // Distinct places in random order. They last until the next draw.
    std::span<const int> draw_places(int count) {
        jm::Random own = random;  // So that its state can stay in a register.
        const std::span<const int> drawn = hyflex::draw_some(own, places, count);
        random = own;
        effort.add(count);
        return drawn;
    }

    const Problem& problem;
    const Vicinity& vicinity;
    int size;
    jm::Random random;
    hyflex::Effort effort;  // In units of about one edge measured.
    std::vector<int> places;
};

}  // namespace tour::classic
